// The boards on the hall's screens, which nobody touches all day.
import { keepTime } from "./board/clock";
import { keepFitted } from "./board/fit";
import { rotate } from "./board/rotation";
import { stayLive } from "./live/page";

stayLive();
keepTime();
keepFitted();
rotate();

document.addEventListener("dblclick", () => {
  if (!document.fullscreenEnabled) return; // as on an iPhone
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(() => undefined);
});

// A hall's plain http has no wake lock: there the screen's own setting must do.
function stayAwake(): void {
  if ("wakeLock" in navigator && !document.hidden) navigator.wakeLock.request().catch(() => undefined);
}
stayAwake();
document.addEventListener("visibilitychange", stayAwake);
