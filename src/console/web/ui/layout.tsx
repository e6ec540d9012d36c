import * as Dialog from "@radix-ui/react-dialog";
import type { UseQueryResult } from "@tanstack/react-query";
import { X } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect } from "react";
import { isRefusal } from "../api.js";
import { t } from "../place.js";
import { errorText } from "../words.js";
import { Button, Notice } from "./basics.js";

type Frame = { title: string; about?: ReactNode; actions?: ReactNode; children?: ReactNode };

export function Page({ title, about, actions, children }: Frame) {
  useEffect(() => {
    document.title = `${title} · DocsFra`;
  }, [title]);
  return (
    <>
      <header className="heading">
        <div>
          <h1>{title}</h1>
          {about && <div className="about">{about}</div>}
        </div>
        <div className="row">{actions}</div>
      </header>
      {children}
    </>
  );
}

export const Section = ({ title, about, actions, children }: Frame) => (
  <section className="section" aria-label={title}>
    <header className="heading">
      <div>
        <h2>{title}</h2>
        {about && <div className="about">{about}</div>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </header>
    {children}
  </section>
);

export const Empty = ({ title, children }: { title: string; children?: ReactNode }) => (
  <div className="empty">
    <strong>{title}</strong>
    {children}
  </div>
);

export const Facts = ({ facts }: { facts: [name: string, value: ReactNode][] }) => (
  <dl className="facts">
    {facts
      .filter(([, value]) => value)
      .map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
  </dl>
);

/** Loading, failed or loaded. What has been loaded stays on the page through an outage, marked as old. */
export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children(data: T): ReactNode }) {
  const { data, error, refetch } = query;
  const retry = <Button onClick={() => refetch()}>{t("Try again", "Yeniden dene")}</Button>;
  if (error && (data === undefined || isRefusal(error))) {
    return <Notice tone="bad" role="alert" title={errorText(error)} action={!isRefusal(error) && retry} />;
  }
  if (data === undefined)
    return <div className="loading" role="status" aria-label={t("Loading", "Yükleniyor")} />;
  const stale = t("This may be out of date.", "Bu bilgiler güncel olmayabilir.");
  return (
    <>
      {error && <Notice tone="warn" role="status" title={`${errorText(error)} ${stale}`} action={retry} />}
      {children(data)}
    </>
  );
}

/** Its children exist only while it is open, so each opening starts afresh. */
export const Modal = ({
  title,
  trigger,
  children,
}: {
  title: string;
  trigger: ReactElement;
  children: ReactNode;
}) => (
  <Dialog.Root>
    <Dialog.Trigger asChild>{trigger}</Dialog.Trigger>
    <Dialog.Portal>
      {/* Radix's own overlay adds a <style> element, which our content security policy forbids. */}
      <div className="overlay">
        {/* A stray click must not close a dialog that shows a key only once. */}
        <Dialog.Content
          className="modal stack"
          aria-describedby={undefined}
          onInteractOutside={(e) => e.preventDefault()}
        >
          <Dialog.Title>{title}</Dialog.Title>
          {children}
          <Dialog.Close className="icon" aria-label={t("Close", "Kapat")}>
            <X />
          </Dialog.Close>
        </Dialog.Content>
      </div>
    </Dialog.Portal>
  </Dialog.Root>
);

export const Closes = ({ children }: { children: ReactElement }) => (
  <Dialog.Close asChild>{children}</Dialog.Close>
);

/** A dialog's last row: its action beside "Cancel", or only "Done". */
export const Choices = ({ children }: { children?: ReactNode }) => (
  <div className="row end">
    <Closes>
      <Button autoFocus={!children}>{children ? t("Cancel", "Vazgeç") : t("Done", "Tamam")}</Button>
    </Closes>
    {children}
  </div>
);
