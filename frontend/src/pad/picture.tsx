import { nameOf } from "../laws/calls";
import { other, type Side } from "../laws/format";
import { inCourt, serviceCourt, type Court, type Match } from "../laws/match";
import { h } from "./dom";
import { colour, icon } from "./parts";
import { namesReceiver } from "./questions";
import type { Terms } from "./stage";
import { say } from "./words";

/** A court's lines, in decimetres. */
const lines = "M0 0h134v61H0zM0 4.6h134M0 56.4h134M7.6 0v61M126.4 0v61M47.2 0v61M86.8 0v61M0 30.5h47.2M86.8 30.5H134";

/**
 * The court from the umpire's chair, which is below it. The side on the left
 * faces right, so its right service court is the near one; the other side's is
 * the far one. Until the server is chosen, nobody is marked.
 */
export function picture(terms: Terms, m: Match, marked: boolean): Element {
  const served = serviceCourt(m);
  const place = (side: Side, court: Court) => {
    const role = marked && court === served && (side === m.serving ? "serves" : "receives");
    return (
      <div>
        {(m.doubles || court === served) && (
          <p class={`player ${colour(side)} ${role || ""}`}>
            <b>{nameOf(terms, inCourt(m, side, court))}</b>
            {role && (
              <small>
                {role === "serves" && icon("shuttle")}
                {say("umpire.role." + role)}
              </small>
            )}
          </p>
        )}
      </div>
    );
  };
  const rightwards = m.serving === m.left;
  const outwards = rightwards === (served === 0);
  const mirror = `translate(67 30.5) scale(${rightwards ? "1" : "-1"} ${outwards ? "1" : "-1"})`;
  return (
    <figure class="court">
      <div>
        <svg viewBox="0 0 134 61" preserveAspectRatio="none" aria-hidden="true">
          <path d={lines} />
          <path class="net" d="M67-2v65" />
          {marked && <path class="flight" d="M-8 6 8-6M2.5-5.6 8-6 5.8-1" transform={mirror} />}
        </svg>
        {[place(m.left, 1), place(other(m.left), 0), place(m.left, 0), place(other(m.left), 1)]}
      </div>
      <figcaption>{say("umpire.you")}</figcaption>
    </figure>
  );
}

/** For a sport with no service courts: each side at its end, and who serves. */
export function ends(terms: Terms, m: Match, marked: boolean): Element {
  const end = (side: Side) => (
    <div>
      {terms.players[side].map((name, slot) => {
        const hasTurn = marked && inCourt(m, side, serviceCourt(m)).slot === slot;
        const role = hasTurn && (side === m.serving ? "serves" : m.doubles && namesReceiver(m) && "receives");
        return (
          <p class={`player ${colour(side)} ${role || ""}`}>
            <b>{name}</b>
            {role && <small>{say("umpire.role." + role)}</small>}
          </p>
        );
      })}
    </div>
  );
  return (
    <figure class="court ends">
      <div>{[end(m.left), end(other(m.left))]}</div>
      <figcaption>{say("umpire.you")}</figcaption>
    </figure>
  );
}
