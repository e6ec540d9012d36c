// The catalogue of event types, and the picker with which an endpoint subscribes to them.
import { useState } from "react";
import { Link } from "wouter";
import type { EventType } from "../../../index.js";
import { withParams } from "../api.js";
import { useFilters } from "../filters.js";
import { t } from "../place.js";
import { Code } from "../ui/basics.js";
import { useEventTypes } from "../ui/filter-bar.js";
import { Loaded } from "../ui/loaded.js";

/** The host describes its own types. These two are ours, so we have them in both languages. */
const OURS = new Map([
  ["document.completed", t("A document was read.", "Bir belge okundu.")],
  ["document.failed", t("A document could not be read.", "Bir belge okunamadı.")],
]);

export const descriptionOf = ({ type, description }: EventType) => OURS.get(type) ?? description;

/** The host's own types come first. */
const inOrder = (types: EventType[]) =>
  types.toSorted((a, b) => Number(b.declared) - Number(a.declared) || a.type.localeCompare(b.type, "en"));

const ExampleCode = ({ example }: EventType) => (
  <Code text={JSON.stringify(example, null, 2)} what={t("example", "örnek")} />
);

/** A declared type's example is only the `data` of its body. */
const exampleName = ({ declared }: EventType) =>
  declared ? t("Example data", "Örnek veri") : t("Example body", "Örnek gövde");

export const Example = (type: EventType) =>
  type.example !== null && (
    <details className="example">
      <summary>{exampleName(type)}</summary>
      <ExampleCode {...type} />
    </details>
  );

export function Catalogue() {
  const { tenant } = useFilters().filters;
  return (
    <Loaded query={useEventTypes()}>
      {(types) => (
        <div className="catalogue">
          {inOrder(types).map((one) => (
            <article key={one.type}>
              <div>
                <h2 translate="no">{one.type}</h2>
                <p>
                  <bdi>{descriptionOf(one)}</bdi>
                </p>
                <Link href={withParams("/events", { type: one.type, tenant })}>
                  {t("Events of this type", "Bu türdeki olaylar")}
                </Link>
              </div>
              {one.example !== null && (
                <div>
                  <small>{exampleName(one)}</small>
                  <ExampleCode {...one} />
                </div>
              )}
            </article>
          ))}
        </div>
      )}
    </Loaded>
  );
}

/** Whether `pattern` matches `name`, which is an event type or a narrower pattern. */
export const covers = (pattern: string, name: string) =>
  pattern === name || (pattern.endsWith("*") && name.startsWith(pattern.slice(0, -1)));

/** A longer list gets a search field. */
const SHORT_LIST = 8;

type PickerProps = { value: string[]; onChange(patterns: string[]): void };

export const TypePicker = (props: PickerProps) => (
  <Loaded query={useEventTypes()}>{(types) => <Choices types={types} {...props} />}</Loaded>
);

function Choices({ types, value, onChange }: PickerProps & { types: EventType[] }) {
  const [search, setSearch] = useState("");
  // Remember the initial patterns, so that one which is not in the catalogue keeps its row when it is unticked.
  const [given] = useState(value);
  const groups = types.flatMap(({ type }) => (type.includes(".") ? `${type.split(".")[0]}.*` : []));
  const names = [...new Set(["*", ...groups, ...types.map(({ type }) => type), ...given, ...value])].sort();

  function choice(name: string) {
    const known = types.find(({ type }) => type === name);
    const about = known ? descriptionOf(known) : aboutPattern(name);
    if (!`${name} ${about ?? ""}`.toLowerCase().includes(search.trim().toLowerCase())) return null;
    const wider = (patterns: string[]) => patterns.some((other) => other !== name && covers(other, name));
    const toggle = (on: boolean) =>
      onChange([...value.filter((other) => !covers(name, other)), ...(on ? [name] : [])].sort());
    return (
      <li key={name} className={wider(groups) ? "inner" : undefined}>
        <label className="check">
          <input
            type="checkbox"
            checked={value.includes(name) || wider(value)}
            disabled={wider(value)}
            onChange={({ target }) => toggle(target.checked)}
          />
          <span>
            {name === "*" ? <b>{t("All events", "Tüm olaylar")}</b> : <b translate="no">{name}</b>}{" "}
            <small>
              <bdi>{about}</bdi>
            </small>
          </span>
        </label>
        {known && <Example {...known} />}
      </li>
    );
  }

  const find = t("Find a type", "Tür ara");
  return (
    <div className="stack">
      {types.length > SHORT_LIST && (
        <input
          type="search"
          aria-label={find}
          placeholder={find}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
      )}
      <ul className="types">{names.map(choice)}</ul>
    </div>
  );
}

const aboutPattern = (name: string) =>
  name.endsWith("*")
    ? t("Also types that are added later.", "Sonradan eklenecek türler de dahil.")
    : t("This type is not in the catalogue.", "Bu tür katalogda yok.");

export const Patterns = ({ events, most }: { events: string[]; most: number }) => (
  <span className="patterns">
    {events.slice(0, most).map((name) => (
      <span key={name} className="badge plain" translate={name === "*" ? undefined : "no"}>
        {name === "*" ? t("All events", "Tüm olaylar") : name}
      </span>
    ))}
    {events.length > most && <span className="badge plain">{`+${events.length - most}`}</span>}
  </span>
);
