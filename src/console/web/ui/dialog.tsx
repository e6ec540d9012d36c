import * as Dialog from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import {
  createContext,
  type ReactElement,
  type ReactNode,
  use,
  useEffect,
  useLayoutEffect,
  useState,
} from "react";
import { useAction } from "../action.js";
import { useAskBeforeLeaving } from "../leaving.js";
import { t } from "../place.js";
import { unsettle, unsettleOnMountAndUnmount } from "../steady.js";
import { Button, Failure, Field, Form } from "./basics.js";

const ModalContext = createContext({ close() {}, hold(_held: boolean) {} });
export const useModal = () => use(ModalContext);

type ModalProps = { title: string; children: ReactNode } & (
  | { trigger: ReactElement; onClose?: undefined }
  /** With no trigger, the dialog is open for as long as it is mounted. */
  | { trigger?: undefined; onClose(): void }
);

/** The children are mounted only while the dialog is open, so each opening starts with fresh state. */
export function Modal({ title, trigger, onClose, children }: ModalProps) {
  const [open, setOpen] = useState(!trigger);
  const [held, hold] = useState(false);
  const close = onClose ?? (() => setOpen(false));
  useLayoutEffect(() => (open ? unsettleOnMountAndUnmount() : undefined), [open]);
  return (
    <Dialog.Root open={open} onOpenChange={(opens) => (opens ? setOpen(true) : held || close())}>
      {trigger && <Dialog.Trigger asChild>{trigger}</Dialog.Trigger>}
      <Dialog.Portal>
        {/* Radix's own overlay adds a <style> element, which our content security policy forbids. */}
        <div className="overlay">
          <Dialog.Content
            className="modal stack"
            aria-describedby={undefined}
            onInteractOutside={(event) => event.preventDefault()}
          >
            <Dialog.Title>{title}</Dialog.Title>
            <ModalContext value={{ close, hold }}>{children}</ModalContext>
            {!held && (
              <Dialog.Close className="icon" aria-label={t("Close", "Kapat")}>
                <X />
              </Dialog.Close>
            )}
          </Dialog.Content>
        </div>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** A dialog's last row, when there is nothing left to decide. */
export const Done = ({ children }: { children?: ReactNode }) => (
  <div className="row end">
    <Button steady onClick={useModal().close}>
      {t("Done", "Tamam")}
    </Button>
    {children}
  </div>
);

export type Request<T> = { path: string; body?: object; onDone?(answer: T): void };

type ConfirmProps<T> = Request<T> & {
  /** The description of what will happen, and any form fields. */
  children: ReactNode;
  /** The label of the confirming button, which should name the action. */
  label: string;
  danger?: boolean;
  /** Set to false to disable the button until a count that `children` must show has loaded. */
  ready?: boolean;
  /** For an irreversible action: an id that the user must type. It is posted as `typed`. */
  typed?: string;
  /** Replaces the form once the action has succeeded. Without it, the dialog closes. */
  result?(answer: T): ReactNode;
  /** The result cannot be fetched again, so only its own buttons close the dialog. */
  shownOnce?: boolean;
  /** Replaces the usual error message, if it returns anything. */
  explain?(error: Error): ReactNode;
};

/** A confirmation form for use inside a `Modal`. It keeps the dialog open while the action runs. */
export function Confirm<T>(props: ConfirmProps<T>) {
  const { path, body, onDone, children, label, danger, ready = true, typed: wanted, result, explain } = props;
  const { close, hold } = useModal();
  const [typed, setTyped] = useState("");
  const { run, busy, answer, error } = useAction<T>(path, (answer) => {
    if (!result) close();
    onDone?.(answer);
  });
  const held = answer === undefined ? busy && !error : Boolean(props.shownOnce);
  useEffect(() => {
    hold(held);
    return () => hold(false);
  }, [hold, held]);
  // When the button's label or readiness changes, ignore clicks for a moment, so that the user sees it first.
  useLayoutEffect(unsettle, [label, ready]);
  useAskBeforeLeaving(held && Boolean(props.shownOnce), "unload");

  if (answer !== undefined && result) return result(answer);
  const allowed = ready && (wanted === undefined || typed.trim() === wanted);
  return (
    <Form onSubmit={() => allowed && run(wanted === undefined ? body : { ...body, typed })}>
      {children}
      {wanted !== undefined && (
        <>
          <p>
            {t("Its id is", "Kimliği:")} <code>{wanted}</code>
          </p>
          <Field
            label={t("Type the id to confirm", "Onaylamak için kimliği yazın")}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        </>
      )}
      {error && (explain?.(error) || <Failure error={error} />)}
      <div className="row end">
        <Button disabled={held} onClick={close}>
          {t("Go back", "Vazgeç")}
        </Button>
        <Button steady type="submit" kind={danger ? "danger" : "primary"} disabled={busy || !allowed}>
          {label}
        </Button>
      </div>
    </Form>
  );
}
