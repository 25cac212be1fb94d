/** Keeps the screen on while a match is scored, as far as the browser allows. */
export function keepAwake(wanted: () => boolean): void {
  const hold = "wakeLock" in navigator ? byLock() : byVideo();
  // A browser lets go when the page is hidden, and may want a tap to begin.
  for (const type of ["click", "visibilitychange"]) {
    addEventListener(type, () => {
      hold(wanted() && !document.hidden).catch(() => undefined);
    });
  }
}

function byLock() {
  let lock: WakeLockSentinel | undefined;
  return async (on: boolean) => {
    if (!on) await lock?.release();
    else if (lock?.released ?? true) lock = await navigator.wakeLock.request("screen");
  };
}

/** Plain http has no wake lock, but Chromium stays awake for a stream that plays in view, however small. */
function byVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, ariaHidden: "true" });
  return async (on: boolean) => {
    if (!on) {
      video.pause();
    } else if (video.paused) {
      document.body.append(video);
      const brush = canvas.getContext("2d");
      video.srcObject ??= canvas.captureStream();
      brush?.fillRect(0, 0, 1, 1);
      await video.play();
    }
  };
}
