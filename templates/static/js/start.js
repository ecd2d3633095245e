// The build joins these files into one script, in order of name, and then calls this.

function start() {
  startBox();
  for (const form of document.forms) if (form.dataset.calculator) startCalculator(form);
  for (const button of all(document, "[data-print]")) button.onclick = () => print();
  startCharts();
  startOffline();
}
