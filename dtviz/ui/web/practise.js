// The question card, whose moves go to Python.

export default function ({ parentElement, data, setTriggerValue }) {
  const send = (action, text) => setTriggerValue("action", { do: action, text, number: data.number, revealed: data.revealed });
  showCard(parentElement, data, send).style.setProperty("--height", `${data.height}px`);
}
