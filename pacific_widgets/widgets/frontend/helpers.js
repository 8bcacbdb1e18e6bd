// Shared by live views and exported pages.

function offerFile(name, pieces) {
  const link = document.createElement("a")
  link.download = name
  link.href = URL.createObjectURL(new Blob(pieces, {type: "application/octet-stream"}))
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60000)
}

function inside(outline, [x, y]) {
  let within = false
  outline.forEach(([ax, ay], index) => {
    const [bx, by] = outline.at(index - 1)
    if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) within = !within
  })
  return within
}

// Within its own panel only: the notebook must not move.
function showVerdict(root) {
  const verdict = root.querySelector(".verdict"), quiz = verdict?.closest(".quiz")
  if (!verdict) return
  const hidden = verdict.getBoundingClientRect().bottom - quiz.getBoundingClientRect().bottom
  quiz.scrollTop += Math.max(0, Math.min(hidden, verdict.getBoundingClientRect().top - quiz.getBoundingClientRect().top))
}
