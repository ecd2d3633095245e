// Which of a calculator's rolls the large figure can come from. The page's script needs this too.

/** Any of a player's options, or else the one roll. @param {import("./calculator.js").GameSpec} spec */
export function leadingQuestions({ best, questions, figure }) {
  return best ? questions : [questions[figure.question]];
}
