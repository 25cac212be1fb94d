// The umpire pad. At /pad it scores a friendly match, and at a court's link that court's.
import { keepAwake } from "./pad/awake";
import { courtPad } from "./pad/court";
import { freePad } from "./pad/free";
import { followReleases } from "./pad/release";
import { mount } from "./pad/screen";

const secret = location.pathname.split("/")[2];
const pad = secret ? courtPad(secret) : freePad();
mount(pad);
keepAwake(pad.busy);
followReleases(pad.busy);
// Only over https. Without it the pad still opens from the browser's cache, though not on a reload.
if ("serviceWorker" in navigator) navigator.serviceWorker.register("/pad-worker.js", { scope: "/pad" }).catch(() => undefined);
