import "./main.css";
import { pageData } from "../dom";
import { setUpFaults } from "./faults";
import { mountPlaybacksInView } from "./playbacks";
import { followScroll } from "./rail";
import { setUpReadingPanel } from "./reading";
import { setUpSearch } from "./search";
import { setUpTips } from "./tips";

const { searchIndex } = pageData<{ searchIndex: string }>();

setUpSearch(searchIndex);
setUpReadingPanel();
setUpTips();
setUpFaults();
followScroll();
mountPlaybacksInView();
// The notes wait until the page has been drawn. Without them, their button stays hidden.
requestAnimationFrame(() => setTimeout(() => import("../notes/main")));
