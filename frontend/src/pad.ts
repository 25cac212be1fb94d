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
