// Every stored setting is edited through `useDraft`. A save sends the version that is on the screen, so it cannot
// overwrite a change that the user has not seen.
import { type ReactNode, useState } from "react";
import { useAction } from "../action.js";
import { queryClient } from "../api.js";
import { useAskBeforeLeaving } from "../leaving.js";
import { t } from "../place.js";
import { Button, Failure, Form, Notice, Writable } from "./basics.js";
import type { Request } from "./dialog.js";

type Setting<Stored, Value> = {
  /** Where `stored` was read with `useLive`, and where changes are posted. */
  path: string;
  stored: Stored;
  read(stored: Stored): Value;
  /** The fields to post. */
  write(value: Value): object;
  /** Formats a value for the notice that someone else has just changed it. */
  describe?(value: Value): string;
};

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** The value follows the server until the user types. From then on, polling does not overwrite the edit. */
export function useDraft<Stored extends { version: string }, Value>(setting: Setting<Stored, Value>) {
  const { path, stored, read, write, describe = String } = setting;
  const current = read(stored);
  /** `base` is what was stored when the typing began. */
  const [draft, setDraft] = useState<{ value: Value; base: Value }>();
  const [saved, setSaved] = useState<Value>();
  const edited = draft !== undefined && !same(draft.value, current);
  const value = edited ? draft.value : current;

  const request: Request<Stored> = {
    path,
    body: { ...write(value), version: stored.version },
    onDone(answer) {
      queryClient.setQueryData([path], answer);
      setSaved(read(answer));
      // What was typed while the save was under way stays, as an edit of what is now stored.
      setDraft((now) => (now && !same(now.value, value) ? { ...now, base: read(answer) } : undefined));
    },
  };
  const action = useAction(path, request.onDone);
  const overtaken = edited && !action.busy && !same(draft.base, current);
  useAskBeforeLeaving(edited);

  return {
    value,
    edit(next: Value): void {
      const changes = action.busy || !same(next, current);
      setDraft(changes ? { value: next, base: edited ? draft.base : current } : undefined);
      setSaved(undefined);
      action.reset();
    },
    /** The save's request, to pass to a `Confirm` when the user must be asked first. */
    request,
    form: {
      edited,
      action,
      save: () => action.run(request.body),
      saved: !edited && saved !== undefined && same(saved, current),
      theirs: overtaken ? describe(current) : undefined,
      takeTheirs() {
        setDraft(undefined);
        action.reset();
      },
      keepMine() {
        setDraft({ value, base: current });
        action.reset();
      },
    },
  };
}

type FormProps = {
  draft: Pick<ReturnType<typeof useDraft>, "form">;
  /** Called in place of the save, to open a `Confirm` with the draft's `request`. */
  ask?: false | (() => void);
  /** Extra buttons to show beside Save. */
  buttons?: ReactNode;
  children: ReactNode;
};

export function DraftForm({ draft: { form }, ask, buttons, children }: FormProps) {
  const { edited, action, theirs } = form;
  const maySave = edited && theirs === undefined;
  return (
    <Form onSubmit={() => maySave && (ask || form.save)()}>
      {children}
      <Writable>
        {theirs === undefined ? (
          <Failure error={edited ? action.error : undefined} />
        ) : (
          <Notice
            tone="warn"
            role="alert"
            title={t(
              "Someone changed this while you were editing",
              "Siz düzenlerken bunu başka biri değiştirdi",
            )}
          >
            <p>
              {t("It is now:", "Şu anki değer:")} <bdi>{theirs || t("empty", "boş")}</bdi>
            </p>
            <div className="row">
              <Button steady onClick={form.takeTheirs}>
                {t("Start again from theirs", "Güncel değerden başla")}
              </Button>
              <Button steady onClick={form.keepMine}>
                {t("Keep mine, to replace theirs", "Benimkiyle devam et")}
              </Button>
            </div>
          </Notice>
        )}
        <div className="row">
          <Button type="submit" kind={maySave ? "primary" : undefined} disabled={!maySave || action.busy}>
            {t("Save", "Kaydet")}
          </Button>
          {buttons}
          <span role="status" className="saved">
            {form.saved && t("Saved", "Kaydedildi")}
          </span>
        </div>
      </Writable>
    </Form>
  );
}
