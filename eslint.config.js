import js from "@eslint/js"
import {globalIgnores} from "eslint/config"
import globals from "globals"

export default [globalIgnores([".venv*/", "dist/"]), js.configs.recommended, {languageOptions: {globals: globals.browser}}]
