// Asks for confirmation before the user leaves a page with an unsaved edit or a key that is shown only once.
import { useEffect } from "react";
import { t } from "./place.js";

const holds = { unload: 0, anyLink: 0 };
addEventListener("beforeunload", (event) => holds.unload + holds.anyLink > 0 && event.preventDefault());

/** A dialog passes "unload", because it covers the page's links and can be left only by unloading the page. */
export function useAskBeforeLeaving(wouldLose: boolean, when: keyof typeof holds = "anyLink"): void {
  useEffect(() => {
    if (!wouldLose) return;
    holds[when]++;
    return () => void holds[when]--;
  }, [wouldLose, when]);
}

/** Asks before navigation within the application, which does not fire `beforeunload`. */
export const mayLeave = () =>
  holds.anyLink === 0 ||
  confirm(
    t("Leave this page, and lose what is not saved?", "Kaydedilmeyen değişiklikler silinecek. Çıkılsın mı?"),
  );
