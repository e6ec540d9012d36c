import { Component, type ReactNode } from "react";
import { t } from "../place.js";
import { Button, Notice } from "./basics.js";
import { Page } from "./layout.js";

type State = { error?: unknown };

/** Catches a failed render, which would otherwise leave the window blank. */
export class Boundary extends Component<{ children: ReactNode; frame?(page: ReactNode): ReactNode }, State> {
  override state: State = {};

  static getDerivedStateFromError = (error: unknown): State => ({ error });

  override render() {
    const { children, frame = (page) => page } = this.props;
    if (this.state.error === undefined) return children;
    return frame(
      <Page title={t("This page could not be shown", "Bu sayfa gösterilemedi")}>
        <Notice
          tone="bad"
          role="alert"
          title={t(
            "The fault is in the page, and not in your webhooks",
            "Sorun webhook'larınızda değil, sayfada",
          )}
          action={<Button onClick={() => location.reload()}>{t("Reload", "Sayfayı yenile")}</Button>}
        >
          <p>
            {t(
              "Reload it. If you had just changed something, check whether that was done.",
              "Sayfayı yenileyin. Az önce bir değişiklik yaptıysanız uygulanıp uygulanmadığını kontrol edin.",
            )}
          </p>
          <code>{String(this.state.error)}</code>
        </Notice>
      </Page>,
    );
  }
}
