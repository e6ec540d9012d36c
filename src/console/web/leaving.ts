// Asks before the reader leaves a page that holds something which would be lost.
import { useEffect } from "react";
import { t } from "./place.js";

const holds = { unload: 0, anyLink: 0 };
addEventListener("beforeunload", (event) => holds.unload + holds.anyLink > 0 && event.preventDefault());

/** A dialog covers the page's links, and so asks only at `unload`. */
export function useAskBeforeLeaving(wouldLose: boolean, when: keyof typeof holds = "anyLink"): void {
  useEffect(() => {
    if (!wouldLose) return;
    holds[when]++;
    return () => void holds[when]--;
  }, [wouldLose, when]);
}

/** For a link within the application, which the browser does not ask about. */
export const mayLeave = () =>
  holds.anyLink === 0 ||
  confirm(
    t("Leave this page, and lose what is not saved?", "Kaydedilmeyen değişiklikler silinecek. Çıkılsın mı?"),
  );
