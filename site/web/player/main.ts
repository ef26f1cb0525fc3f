import "./main.css";
import { el, pageData, required } from "../dom";
import { createConsole } from "../live/console";
import { Helm } from "../live/helm";
import { simulatePanel } from "../live/panel";
import { followAddress } from "./address-bar";
import { createCaption } from "./caption";
import type { Catalog } from "./catalog";
import { compareSection } from "./compare";
import { narrowScreen } from "./controls";
import { countersSection } from "./counters";
import { eventsSection } from "./events";
import { createInfoCard } from "./info-card";
import { watchKeys } from "./keys";
import { logSection } from "./log";
import { createNotices } from "./notices";
import { Player } from "./player";
import { loadNotes } from "./share";
import { createSidePanel } from "./side-panel";
import { createStageTools } from "./stage-tools";
import { Stages } from "./stages";
import { createToolbar } from "./toolbar";
import { createTour } from "./tour";
import { createAnnouncer } from "./transcript";
import { createTransport } from "./transport";
import { createWaterfall } from "./waterfall";

const MILLISECONDS_BEFORE_NOTES = 1500;

const player = new Player(pageData<Catalog>());
const helm = new Helm(player);
const stages = new Stages(player);
const card = createInfoCard(player, helm);
const stageArea = el(
  "div",
  { class: "stage-area" },
  stages.element,
  createStageTools(player, stages),
  createNotices(player, helm),
);

required("main").append(
  createToolbar(player, stages),
  createCaption(player),
  stageArea,
  card,
  createTour(player),
  createWaterfall(player),
  createTransport(player),
  createSidePanel(player, {
    counters: countersSection(),
    simulate: simulatePanel(player, helm),
    events: eventsSection(player),
    compare: compareSection(player),
    log: logSection(player),
  }),
  createAnnouncer(player),
);

// On a wide screen the card lies over the stage. On a narrow one it is a sheet below it.
new ResizeObserver(() =>
  stages.setInsets({ top: 0, right: narrowScreen.matches ? 0 : card.offsetWidth, bottom: 0, left: 0 }),
).observe(card);

watchKeys(player, stages);
const opened = followAddress(player).then(() => stages.settled());
window.__sim = createConsole(player, helm, opened);

// Notes wait until the run is moving. If they fail to load, "Note this moment" says so.
opened.then(() => setTimeout(() => loadNotes().catch(() => undefined), MILLISECONDS_BEFORE_NOTES));
