import { connect, lookFrom, meet, watch } from "./api.js";
import { mountPanels } from "./tabs.js";

await meet();
await mountPanels(document.getElementById("side"));
watch("state", ({ you }) => lookFrom(you.seat ?? you.seats[0] ?? ""));
connect();
