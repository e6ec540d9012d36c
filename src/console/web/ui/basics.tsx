import { Check, CircleAlert, CircleCheck, Copy, Info, TriangleAlert } from "lucide-react";
import {
  type ComponentProps,
  type MouseEvent,
  type ReactNode,
  useId,
  useLayoutEffect,
  useState,
} from "react";
import { Link } from "wouter";
import type { MAX_EXCERPT_BYTES } from "../../../transport/outcome.js";
import type { Action } from "../action.js";
import { useSession } from "../api.js";
import { errorText } from "../errors.js";
import { fullMoment, moment, number, relative, shortId, useTicking } from "../format.js";
import { t } from "../place.js";
import { settling, unsettleOnMountAndUnmount } from "../steady.js";
import type { Label, Tone } from "../words.js";

type Children = { children?: ReactNode };

export const Badge = ({ label: [text, tone] }: { label: Label }) => (
  <span className={`badge ${tone}`}>{text}</span>
);

type ButtonProps = ComponentProps<"button"> & {
  kind?: "primary" | "danger" | "quiet";
  /** For a button that changes or discards something. It ignores clicks just after a layout change: see steady.ts. */
  steady?: boolean;
};

/**
 * A disabled button uses `aria-disabled` and ignores clicks, because the `disabled` attribute would drop keyboard
 * focus.
 */
export function Button({ kind, steady, disabled, onClick, ...props }: ButtonProps) {
  const waits = settling.use() && steady;
  useLayoutEffect(() => (steady ? unsettleOnMountAndUnmount() : undefined), [steady]);
  function press(event: MouseEvent<HTMLButtonElement>): void {
    // Enter in a form's field fires a click with `detail` 0. That is never a misplaced click, so it need not wait.
    const entered = props.type === "submit" && event.detail === 0;
    if (disabled || (waits && !entered)) event.preventDefault();
    else onClick?.(event);
  }
  return (
    <button
      type="button"
      className={`button ${kind ?? ""} ${disabled ? "disabled" : ""}`}
      aria-disabled={disabled || waits || undefined}
      onClick={press}
      {...props}
    />
  );
}

/** Runs an action without asking. A destructive action needs a `Confirm` instead. */
export const ActionButton = ({
  action,
  body,
  disabled,
  ...props
}: ButtonProps & { action: Action<unknown>; body?: object }) => (
  <Button steady disabled={disabled || action.busy} onClick={() => action.run(body)} {...props} />
);

/** Hides its children from read-only viewers. */
export const Writable = ({ children }: Children) => (useSession().readOnly ? null : children);

export function Field({ label, hint, ...props }: ComponentProps<"input"> & { label: string; hint?: string }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        aria-describedby={hint && `${id}-hint`}
        autoComplete="off"
        spellCheck={false}
        {...props}
      />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export const Form = ({ onSubmit, children }: Children & { onSubmit(): void }) => (
  <form
    className="stack"
    onSubmit={(event) => {
      event.preventDefault();
      onSubmit();
    }}
  >
    {children}
  </form>
);

type ChoiceProps = {
  label: string;
  value: string;
  options: Record<string, string>;
  onChange(value: string): void;
};

export const Tabs = ({ label, value, options, onChange }: ChoiceProps) => (
  <fieldset className="tabs" aria-label={label}>
    {Object.entries(options).map(([option, text]) => (
      <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
        {text}
      </button>
    ))}
  </fieldset>
);

export const Select = ({ label, value, options, onChange }: ChoiceProps) => (
  <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value)}>
    {Object.entries(options).map(([option, text]) => (
      <option key={option} value={option}>
        {text}
      </option>
    ))}
  </select>
);

const ICONS = { good: CircleCheck, bad: CircleAlert, warn: TriangleAlert, info: Info, plain: Info };

export function Notice(
  props: Children & { tone: Tone; title: string; action?: ReactNode; role?: "alert" | "status" },
) {
  const Icon = ICONS[props.tone];
  return (
    <div className={`notice ${props.tone}`} role={props.role}>
      <Icon />
      <div>
        <strong>{props.title}</strong>
        {props.children}
      </div>
      {props.action && <div className="row">{props.action}</div>}
    </div>
  );
}

export const Failure = ({ error }: { error?: Error | null }) =>
  error && <Notice tone="bad" role="alert" title={errorText(error)} />;

function CopyButton({ text, what }: { text: string; what: string }) {
  const [copied, setCopied] = useState(false);
  // Browsers offer the clipboard only over https and on loopback.
  if (!navigator.clipboard) return null;
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(setCopied, 1500, false);
  };
  const name = copied ? t("Copied", "Kopyalandı") : `${t("Copy", "Kopyala")}: ${what}`;
  return (
    <button type="button" className="icon" aria-label={name} title={name} onClick={copy}>
      {copied ? <Check /> : <Copy />}
    </button>
  );
}

/** The library's messages put commands between backticks. */
export const withCode = (text: string) =>
  text.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part));

export const Copyable = ({ text, what, boxed }: { text: string; what: string; boxed?: boolean }) => (
  <span className={boxed ? "copyable boxed" : "copyable"}>
    <code>{text}</code>
    <CopyButton text={text} what={what} />
  </span>
);

export const Code = ({ text, what }: { text: string; what: string }) => (
  <div className="code">
    <pre>{text}</pre>
    <CopyButton text={text} what={what} />
  </div>
);

const EXCERPT_BYTES: typeof MAX_EXCERPT_BYTES = 1024;

/**
 * The start of a receiver's response. The server cuts between characters, so a cut excerpt may be up to three bytes
 * short of the limit.
 */
export function Excerpt({ text }: { text: string | null }) {
  if (!text) return null;
  const cut = new TextEncoder().encode(text).length >= EXCERPT_BYTES - 3;
  const limit = number(EXCERPT_BYTES);
  return (
    <>
      <pre className="excerpt">{cut ? `${text}…` : text}</pre>
      {cut && (
        <small>
          {t(
            `Only the first ${limit} bytes of the answer are kept.`,
            `Yanıtın yalnızca ilk ${limit} baytı saklanır.`,
          )}
        </small>
      )}
    </>
  );
}

function Relative({ at }: { at: string }) {
  useTicking();
  return <span>{relative(at)}</span>;
}

export const Time = ({ at, ago }: { at: string | null; ago?: boolean }) =>
  at ? (
    <time dateTime={at} title={fullMoment(at)}>
      {ago ? <Relative at={at} /> : moment(at)}
    </time>
  ) : (
    "—"
  );

export const JobLink = ({ id, name }: { id: string; name?: string | null }) => (
  <Link href={`/jobs/${id}`} title={name ?? id}>
    <bdi>{name ?? shortId(id)}</bdi>
  </Link>
);

/** The event of a finished job is shown on the job's page. */
export const eventPath = ({ id, jobId }: { id: string; jobId: string | null }) =>
  jobId ? `/jobs/${jobId}` : `/events/${id}`;

export const TenantLink = ({ tenantId, tenantName }: { tenantId: string; tenantName: string | null }) => (
  <Link href={`/tenants/${tenantId}`} className="quiet" title={tenantName ?? tenantId}>
    <bdi>{tenantName}</bdi>
  </Link>
);
