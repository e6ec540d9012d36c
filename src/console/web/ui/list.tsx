import { ArrowUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Params, withParams } from "../api.js";
import { timesOf, useFilters } from "../filters.js";
import { useLive } from "../live.js";
import { t } from "../place.js";
import { Badge, Button } from "./basics.js";
import { Loaded } from "./loaded.js";

export type Page<Row> = { items: Row[]; next: string | null };

/** `kind` is a list of CSS classes from table.css. `TableRow` also looks in it for "state" and "live". */
export type Column<Row> = [name: string, cell: (row: Row) => ReactNode, kind?: string];
type TableProps<Row> = { columns: (Column<Row> | false)[]; keyOf(row: Row): string };

/** `stale` returns a label, such as "Erased", for a row whose cells may be out of date. */
export function Table<Row>(props: TableProps<Row> & { rows: Row[]; stale?(row: Row): string | undefined }) {
  const { columns, rows, keyOf, stale } = props;
  const shown = columns.filter((column) => column !== false);
  return (
    <table>
      <thead>
        <tr>
          {shown.map(([name, , kind]) => (
            <th key={name} className={kind} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <TableRow key={keyOf(row)} row={row} columns={shown} stale={stale?.(row)} />
        ))}
      </tbody>
    </table>
  );
}

/** A stale row keeps its place. Its "state" cell shows the `stale` label, and its "live" cells are hidden. */
function TableRow<Row>({ row, columns, stale }: { row: Row; columns: Column<Row>[]; stale?: string }) {
  function contentOf([, cell, kind = ""]: Column<Row>) {
    if (stale && kind.includes("state")) return <Badge label={[stale, "plain"]} />;
    const content = cell(row);
    // Hidden and not removed, so that the row keeps its height and the rows below it stay where they are.
    return stale && kind.includes("live") && content !== "—" ? (
      <span className="unseen">{content}</span>
    ) : (
      content
    );
  }
  return (
    <tr className={stale && "stale"}>
      {columns.map((column) => {
        const [[name, , kind = ""], value] = [column, contentOf(column)];
        return (
          <td key={name} className={value === "—" ? `${kind} blank` : kind} data-name={name}>
            {value}
          </td>
        );
      })}
    </tr>
  );
}

type ListProps<Row> = TableProps<Row> & {
  path: string;
  params: Params;
  empty: ReactNode;
  /** What to call a row that has left the list. */
  leftAs?: string;
  /** Whether a row can no longer change, and so is still accurate after newer rows push it off the fetched page. */
  isFinal?(row: Row): boolean;
};

/** One page of a list, kept up to date. */
export function List<Row>(props: ListProps<Row>) {
  const { cursor } = useFilters().filters;
  const { period, ...params } = props.params;
  const key = withParams(props.path, { ...props.params, cursor });
  const query = useLive<Page<Row>>(key, {
    address: () => withParams(props.path, { ...params, ...timesOf(props.params), cursor }),
  });
  return <Loaded query={query}>{(page) => <SteadyPage key={key} {...props} latest={page} />}</Loaded>;
}

/** Updates rows in place, but adds, removes and reorders none until the user presses "Show updates". */
function SteadyPage<Row>(props: ListProps<Row> & { latest: Page<Row> }) {
  const { latest, columns, keyOf, empty, leftAs = t("Left the list", "Listeden çıktı"), isFinal } = props;
  const fresh = new Map(latest.items.map((row) => [keyOf(row), row]));
  const [{ page, seen }, setShown] = useState({ page: latest, seen: latest });
  if (seen !== latest) {
    const items = page.items.map((row) => fresh.get(keyOf(row)) ?? row);
    setShown({ page: items.length === 0 ? latest : { ...page, items }, seen: latest });
  }
  const behind = page.items.map(keyOf).join() !== latest.items.map(keyOf).join();

  const lastFresh = page.items.findLastIndex((row) => fresh.has(keyOf(row)));
  function stale(row: Row): string | undefined {
    if (fresh.has(keyOf(row))) return undefined;
    if (!latest.next || page.items.indexOf(row) < lastFresh) return leftAs;
    // The row may only have moved to the next page, which is not fetched.
    return isFinal?.(row) ? undefined : t("Out of date", "Güncel değil");
  }

  return (
    <div className="list">
      <div className="updates" role="status">
        {behind && (
          <Button kind="primary" onClick={() => setShown({ page: latest, seen: latest })}>
            <ArrowUp />
            {t("Show updates", "Güncellemeleri göster")}
          </Button>
        )}
      </div>
      {page.items.length > 0 ? (
        <Table columns={columns} rows={page.items} keyOf={keyOf} stale={stale} />
      ) : (
        empty
      )}
      <Pager next={page.next} />
    </div>
  );
}

/** A cursor leads only forwards, so the cursors of earlier pages are kept in the browser's history state. */
function Pager({ next }: { next: string | null }) {
  const { filters, setFilters } = useFilters();
  if (!next && !filters.cursor) return null;
  const earlier: string[] = history.state?.earlier ?? [];
  function turnTo(cursor: string | undefined, before: string[]): void {
    setFilters({ cursor }, { state: { earlier: before } });
    scrollTo(0, 0);
  }
  return (
    <nav className="row end" aria-label={t("Pages", "Sayfalar")}>
      <Button disabled={!filters.cursor} onClick={() => turnTo(undefined, [])}>
        {t("First page", "İlk sayfa")}
      </Button>
      <Button disabled={earlier.length === 0} onClick={() => turnTo(earlier.at(-1), earlier.slice(0, -1))}>
        {t("Previous", "Önceki")}
      </Button>
      <Button disabled={!next} onClick={() => turnTo(next ?? undefined, [...earlier, filters.cursor ?? ""])}>
        {t("Next", "Sonraki")}
      </Button>
    </nav>
  );
}
