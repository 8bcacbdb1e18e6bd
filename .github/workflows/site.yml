name: Site
on: [push, workflow_dispatch]
permissions:
  contents: read
  pages: write
  id-token: write
concurrency: pages-${{ github.ref }}
jobs:
  site:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install -r binder/requirements.txt
      - run: pacific-widgets site _site
      - uses: actions/upload-pages-artifact@v3
      - id: deployment
        uses: actions/deploy-pages@v4
