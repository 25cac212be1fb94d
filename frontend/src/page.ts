// Comforts for every page. Each page works without them.
import { stayLive } from "./live/page";
import { forgetWrongPasswords, guardForms, leaveWayBack, revealFaults } from "./page/forms";
import { offerCopying } from "./page/copy";
import { openPlaces } from "./page/places";
import { searchWhileTyping } from "./page/search";
import { centreCurrentTabs } from "./page/tabs";
import { keepTyped } from "./page/typed";

guardForms();
leaveWayBack();
keepTyped();
forgetWrongPasswords();
revealFaults();
offerCopying();
centreCurrentTabs();
openPlaces();
searchWhileTyping();
stayLive();
