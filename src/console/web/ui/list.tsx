import { useQuery } from "@tanstack/react-query";
import { ArrowUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call, type Params, POLL_MS, withParams } from "../api.js";
import { timesOf, useFilters } from "../filters.js";
import { t } from "../place.js";
import { Button } from "./basics.js";
import { Loaded } from "./layout.js";

export type Page<Row> = { items: Row[]; next: string | null };

/** `kind` holds classes of table.css. */
export type Column<Row> = [name: string, cell: (row: Row) => ReactNode, kind?: string];
type TableProps<Row> = { columns: (Column<Row> | false)[]; keyOf(row: Row): string };

export function Table<Row>({ columns, rows, keyOf }: TableProps<Row> & { rows: Row[] }) {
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
          <tr key={keyOf(row)}>
            {shown.map(([name, cell, kind]) => {
              const value = cell(row);
              return (
                <td key={name} className={value === "—" ? `${kind ?? ""} blank` : kind} data-name={name}>
                  {value}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

type ListProps<Row> = TableProps<Row> & {
  path: string;
  params: Params;
  empty: ReactNode;
  /** For a list that the reader changes, and that nothing else fills quickly. */
  showsChanges?: boolean;
};

/** One page of a list, kept up to date. */
export function List<Row>(props: ListProps<Row>) {
  const { cursor } = useFilters().filters;
  const { period, ...params } = props.params;
  const address = withParams(props.path, { ...props.params, cursor });
  const query = useQuery({
    queryKey: [address],
    queryFn: () => call<Page<Row>>(withParams(props.path, { ...params, ...timesOf(props.params), cursor })),
    refetchInterval: POLL_MS,
    // Coming back to a list shows it as it is now.
    gcTime: 0,
  });
  return <Loaded query={query}>{(page) => <SteadyPage key={address} {...props} latest={page} />}</Loaded>;
}

/** Rows change in place, but none comes, goes or moves until the reader asks. */
function SteadyPage<Row>({
  latest,
  columns,
  keyOf,
  empty,
  showsChanges,
}: ListProps<Row> & { latest: Page<Row> }) {
  const { filters, setFilters } = useFilters();
  const [{ page, seen }, setShown] = useState({ page: latest, seen: latest });
  if (seen !== latest) {
    const fresh = new Map(latest.items.map((row) => [keyOf(row), row]));
    const items = page.items.map((row) => fresh.get(keyOf(row)) ?? row);
    setShown({ page: showsChanges || items.length === 0 ? latest : { ...page, items }, seen: latest });
  }
  const behind = page.items.map(keyOf).join() !== latest.items.map(keyOf).join();
  const turnTo = (cursor?: string) => {
    setFilters({ cursor });
    scrollTo(0, 0);
  };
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
      {page.items.length > 0 ? <Table columns={columns} rows={page.items} keyOf={keyOf} /> : empty}
      {(page.next || filters.cursor) && (
        <nav className="row end" aria-label={t("Pages", "Sayfalar")}>
          <Button disabled={!filters.cursor} onClick={() => turnTo()}>
            {t("First page", "İlk sayfa")}
          </Button>
          <Button disabled={!page.next} onClick={() => turnTo(page.next ?? undefined)}>
            {t("Next page", "Sonraki sayfa")}
          </Button>
        </nav>
      )}
    </div>
  );
}
