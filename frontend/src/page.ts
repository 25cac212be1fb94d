// Comforts for every page. Each page works without them.
import { guardForms, revealFaults } from "./page/forms";
import { offerCopying } from "./page/copy";
import { centreCurrentTab } from "./page/tabs";

guardForms();
revealFaults();
offerCopying();
centreCurrentTab();
