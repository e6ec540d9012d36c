import { type ReactNode, useEffect, useState } from "react";
import type { Session } from "../../routes/session.js";
import { useAction } from "../action.js";
import { ApiError, isRefusal, queryClient, SessionContext } from "../api.js";
import { useLive } from "../live.js";
import { inPortal, switchLanguage, t } from "../place.js";
import { Button, Code, Failure, Notice } from "../ui/basics.js";
import { Loaded } from "../ui/loaded.js";

const linkInAddress = () => new URLSearchParams(location.hash.slice(1)).get("link");

const Door = ({ title, children }: { title: string; children: ReactNode }) => (
  <main className="door">
    <div className="stack">
      <div className="brand">DocsFra</div>
      <h1>{title}</h1>
      {children}
    </div>
    {inPortal && (
      <Button kind="quiet" lang={t("tr", "en")} onClick={switchLanguage}>
        {t("Türkçe", "English")}
      </Button>
    )}
  </main>
);

/** Shows its children to a user who is signed in, and the sign-in page to anyone else. */
export function Gate({ children }: { children: ReactNode }) {
  const [link, setLink] = useState(linkInAddress);
  // A link that is pasted into an open tab changes only the fragment, and loads no page.
  useEffect(() => {
    const read = () => setLink(linkInAddress());
    addEventListener("hashchange", read);
    return () => removeEventListener("hashchange", read);
  }, []);
  const forgetLink = () => {
    history.replaceState(null, "", location.pathname + location.search);
    queryClient.clear();
    setLink(null);
  };
  return link ? <OpenLink key={link} link={link} onDone={forgetLink} /> : <SignedIn>{children}</SignedIn>;
}

/** Signing in needs a click, because some mail scanners run a page's scripts and would use up the link. */
function OpenLink({ link, onDone }: { link: string; onDone(): void }) {
  const open = useAction("/sign-in", onDone);
  const used = open.error instanceof ApiError && open.error.code === "invalid_link";
  return (
    <Door title={inPortal ? t("Open your webhook portal", "Webhook portalınızı açın") : "Open the console"}>
      {used ? (
        <>
          <Notice
            tone="warn"
            role="alert"
            title={t(
              "This link has been used or has expired.",
              "Bu bağlantı kullanılmış ya da süresi dolmuş.",
            )}
          />
          <HowToGetIn />
          <Button onClick={onDone}>{t("I am already signed in", "Zaten giriş yaptım")}</Button>
        </>
      ) : (
        <>
          <p>
            {t(
              "This link works once. It signs this browser in for 12 hours.",
              "Bu bağlantı bir kez kullanılabilir ve bu tarayıcıda 12 saatlik bir oturum açar.",
            )}
          </p>
          <Failure error={open.error} />
          <Button kind="primary" autoFocus disabled={open.busy} onClick={() => open.run({ link })}>
            {t("Continue", "Devam et")}
          </Button>
        </>
      )}
    </Door>
  );
}

function SignedIn({ children }: { children: ReactNode }) {
  const query = useLive<Session>("/session", { pollMs: 60_000 });
  if (query.error && isRefusal(query.error)) {
    return (
      <Door title={t("You are not signed in", "Oturumunuz açık değil")}>
        <HowToGetIn />
      </Door>
    );
  }
  if (query.data) {
    return (
      <SessionContext key={query.data.signInId} value={query.data}>
        {children}
      </SessionContext>
    );
  }
  return (
    query.old && (
      <Door title={t("This page cannot be opened", "Bu sayfa açılamıyor")}>
        <Loaded query={query}>{() => null}</Loaded>
      </Door>
    )
  );
}

const HowToGetIn = () =>
  inPortal ? (
    <p>
      {t(
        "Open the portal again from the application that sent you here, or ask the operations team for a new link.",
        "Portalı, sizi buraya yönlendiren uygulamadan yeniden açın ya da operasyon ekibinden yeni bir bağlantı isteyin.",
      )}
    </p>
  ) : (
    <>
      <p>Sign in to the application that this console is part of, or print a new link on the server:</p>
      <Code text="npx docsfra console" what="command" />
    </>
  );
