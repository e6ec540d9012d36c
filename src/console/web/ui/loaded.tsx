// The loading, error, not-found and stale states of fetched data.
import type { ReactNode } from "react";
import { Link } from "wouter";
import { ApiError, isRefusal, queryClient, useSession } from "../api.js";
import { errorText } from "../errors.js";
import { moment } from "../format.js";
import { type Live, oldAnswers } from "../live.js";
import { inPortal, t } from "../place.js";
import { Button, Notice } from "./basics.js";
import { Empty, Page } from "./layout.js";

type Props<T> = { query: Live<T>; children(data: T): ReactNode };

const TRY_AGAIN = t("Try again", "Yeniden dene");

/** Data that has loaded stays on screen during an outage, and `OldData` says how old it is. */
export function Loaded<T>({ query: { data, error, old, refetch }, children }: Props<T>) {
  if (data !== undefined) return children(data);
  if (error) {
    const retry = !isRefusal(error) && <Button onClick={refetch}>{TRY_AGAIN}</Button>;
    return <Notice tone="bad" role="alert" title={errorText(error)} action={retry} />;
  }
  if (old)
    return (
      <Notice
        tone="warn"
        role="status"
        title={t("Still waiting for the server…", "Sunucu hâlâ bekleniyor…")}
      />
    );
  return <div className="loading" role="status" aria-label={t("Loading", "Yükleniyor")} />;
}

/** One notice for all the stale data on the page. It floats, so that it does not move any control. */
export function OldData() {
  const times = oldAnswers.use().map(({ readAt }) => readAt);
  const at = times.length > 0 && moment(Math.min(...times));
  return (
    <div className="old-data" role="status">
      {at && (
        <Notice
          tone="warn"
          title={t("This page is out of date", "Bu sayfa güncel değil")}
          action={<Button onClick={() => queryClient.invalidateQueries()}>{TRY_AGAIN}</Button>}
        >
          <p>
            {t(
              `The server is not answering. You see how things stood on ${at}.`,
              `Sunucu yanıt vermiyor. Gördükleriniz ${at} tarihine ait.`,
            )}
          </p>
        </Notice>
      )}
    </div>
  );
}

/** `title` says what was not found, and `back` is the list to look in. */
export type Missing = { title: string; advice: string; back: [path: string, label: string] };

export function NotFound({ title, advice, back: [path, label] }: Missing) {
  return (
    <Page title={title}>
      <Empty title={advice}>
        <OtherAccount />
        <Link className="button" href={path}>
          {label}
        </Link>
      </Empty>
    </Page>
  );
}

/** Explains a "not found" in the portal, where another tenant's data looks as if it did not exist. */
export function OtherAccount() {
  const { tenantName } = useSession();
  if (!inPortal) return null;
  return (
    <p>
      {t(
        `You are signed in for “${tenantName}”. For another account, open the portal from that account.`,
        `“${tenantName}” hesabıyla giriş yaptınız. Başka bir hesap için portalı o hesaptan açın.`,
      )}
    </p>
  );
}

/** The page of a single record. If the record cannot be fetched, the page still has a heading and says why. */
export function LoadedPage<T>({ query, missing, children }: Props<T> & { missing: Missing }) {
  const { data, error } = query;
  if (error instanceof ApiError && error.status === 404) return <NotFound {...missing} />;
  const loaded = <Loaded query={query}>{children}</Loaded>;
  if (!error || data !== undefined) return loaded;
  return <Page title={t("This page cannot be opened", "Bu sayfa açılamıyor")}>{loaded}</Page>;
}
