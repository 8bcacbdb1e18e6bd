// Shared by live views and exported pages.

export function offerFile(name, pieces) {
  const link = document.createElement("a")
  link.download = name
  link.href = URL.createObjectURL(new Blob(pieces, {type: "application/octet-stream"}))
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60000)
}

// Within its own panel only: the notebook must not move.
export function showVerdict(root) {
  const verdict = root.querySelector(".verdict"), quiz = verdict?.closest(".now") ?? verdict?.closest(".quiz")
  if (!verdict) return
  const hidden = verdict.getBoundingClientRect().bottom - quiz.getBoundingClientRect().bottom
  quiz.scrollTop += Math.max(0, Math.min(hidden, verdict.getBoundingClientRect().top - quiz.getBoundingClientRect().top))
}
