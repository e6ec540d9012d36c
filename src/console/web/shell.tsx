import {
  ArrowLeft,
  Building2,
  ChartColumn,
  FileText,
  KeyRound,
  Languages,
  LogOut,
  type LucideIcon,
  ScrollText,
  Search,
  Send,
  Server,
  Settings,
  Zap,
} from "lucide-react";
import { useEffect, useRef } from "react";
import { Link, Route, Switch, useLocation } from "wouter";
import { useAction } from "./action.js";
import { queryClient, useSession, withParams } from "./api.js";
import { useFilters } from "./filters.js";
import { AuditLog, SignIns } from "./pages/access.js";
import { Deliveries } from "./pages/deliveries.js";
import { EndpointPage } from "./pages/endpoint.js";
import { Endpoints } from "./pages/endpoints.js";
import { EventPage } from "./pages/event.js";
import { Events } from "./pages/events.js";
import { JobPage } from "./pages/job.js";
import { Jobs } from "./pages/jobs.js";
import { Overview } from "./pages/overview.js";
import { SearchResults } from "./pages/search.js";
import { SettingsPage } from "./pages/settings.js";
import { Tenants } from "./pages/tenants.js";
import { inPortal, switchLanguage, t } from "./place.js";
import { ActionButton, Badge, Button, Failure } from "./ui/basics.js";
import { Boundary } from "./ui/boundary.js";
import { NotFound, OldData } from "./ui/loaded.js";

type Entry = [path: string, name: string, icon: LucideIcon];

const FOR_OPERATORS: Entry[] = [
  ["/tenants", "Tenants", Building2],
  ["/sign-ins", "Sign-ins", KeyRound],
  ["/audit", "Audit log", ScrollText],
];
const FOR_TENANTS: Entry[] = [["/settings", t("Settings", "Ayarlar"), Settings]];
const MENU: Entry[] = [
  ["/", t("Overview", "Genel bakış"), ChartColumn],
  ["/events", t("Events", "Olaylar"), Zap],
  ["/deliveries", t("Deliveries", "Gönderimler"), Send],
  ["/jobs", t("Jobs", "İşler"), FileText],
  ["/endpoints", t("Endpoints", "Uç noktalar"), Server],
  ...(inPortal ? FOR_TENANTS : FOR_OPERATORS),
];

export function Shell() {
  const { tenantId, tenantName, returnUrl, hasEvents } = useSession();
  const [path] = useLocation();
  const { tenant } = useFilters().filters;
  const main = useRef<HTMLElement>(null);
  const lastPath = useRef(path);
  // After navigation, move the focus and the scroll position to the new content, as a real page load would.
  useEffect(() => {
    if (lastPath.current === path) return;
    lastPath.current = path;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path]);

  return (
    <div className="shell">
      <button type="button" className="button skip" onClick={() => main.current?.focus()}>
        {t("Skip to content", "İçeriğe geç")}
      </button>
      <aside>
        <div className="brand">
          <bdi title={tenantName ?? undefined}>{tenantName ?? "DocsFra"}</bdi>
          <small>{inPortal ? "DocsFra Webhooks" : "Console"}</small>
        </div>
        <nav aria-label={t("Main", "Ana menü")}>
          {MENU.filter(([to]) => hasEvents || to !== "/events").map(([to, name, Icon]) => (
            <Link
              key={to}
              href={withParams(to, { tenant: to === "/tenants" ? undefined : tenant })}
              aria-current={`/${path.split("/")[1]}` === to ? "page" : undefined}
            >
              <Icon />
              {name}
            </Link>
          ))}
          {returnUrl && (
            <a href={returnUrl} title={returnUrl}>
              <ArrowLeft />
              {t("Back to the app", "Uygulamaya dön")}
            </a>
          )}
        </nav>
      </aside>
      <TopBar />
      <main ref={main} tabIndex={-1}>
        <Boundary key={path}>
          <Switch>
            <Route path="/" component={Overview} />
            <Route path="/deliveries" component={Deliveries} />
            <Route path="/jobs" component={Jobs} />
            <Route path="/jobs/:id">{({ id }) => <JobPage id={id} />}</Route>
            <Route path="/events" component={Events} />
            <Route path="/events/:id">{({ id }) => <EventPage id={id} />}</Route>
            <Route path="/search" component={SearchResults} />
            <Route path="/endpoints" component={Endpoints} />
            <Route path="/endpoints/:id">{({ id }) => <EndpointPage id={id} />}</Route>
            {tenantId && <Route path="/settings">{() => <SettingsPage id={tenantId} />}</Route>}
            {!inPortal && <Route path="/tenants" component={Tenants} />}
            {!inPortal && <Route path="/tenants/:id">{({ id }) => <SettingsPage id={id} />}</Route>}
            {!inPortal && <Route path="/sign-ins" component={SignIns} />}
            {!inPortal && <Route path="/audit" component={AuditLog} />}
            <Route>
              <NotFound
                title={t("Page not found", "Sayfa bulunamadı")}
                advice={t(
                  "There is no page at this address. Check that the link is whole.",
                  "Bu adreste bir sayfa yok. Bağlantının eksiksiz olduğunu kontrol edin.",
                )}
                back={["/", t("Go to the overview", "Genel bakışa git")]}
              />
            </Route>
          </Switch>
        </Boundary>
      </main>
      <OldData />
    </div>
  );
}

function TopBar() {
  const { name, readOnly, signInId } = useSession();
  const signOut = useAction("/sign-out");
  return (
    <header className="top">
      <SearchBox />
      <div className="row">
        {readOnly && <Badge label={[t("Read-only", "Salt okunur"), "plain"]} />}
        {!inPortal && <bdi className="who">{name}</bdi>}
        {inPortal && (
          <Button kind="quiet" lang={t("tr", "en")} onClick={switchLanguage}>
            <Languages />
            {t("Türkçe", "English")}
          </Button>
        )}
        {signInId && (
          <ActionButton kind="quiet" action={signOut}>
            <LogOut />
            {t("Sign out", "Çıkış yap")}
          </ActionButton>
        )}
      </div>
      <Failure error={signOut.error} />
    </header>
  );
}

function SearchBox() {
  const [, navigate] = useLocation();
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const focusOnSlash = (event: KeyboardEvent) => {
      if (event.key !== "/" || (event.target as Element).closest("input, select, textarea, [role=dialog]"))
        return;
      event.preventDefault();
      input.current?.select();
      input.current?.focus();
    };
    addEventListener("keydown", focusOnSlash);
    return () => removeEventListener("keydown", focusOnSlash);
  }, []);
  const label = useSession().hasEvents
    ? t("Find an event, a job, a ref or a webhook-id", "Olay, iş, referans ya da webhook-id")
    : t("Find a job id, ref, batch or webhook-id", "İş kimliği, referans, grup ya da webhook-id");
  return (
    <search>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const q = input.current?.value;
          if (!q?.trim()) return;
          const path = withParams("/search", { q });
          // Repeating a search must fetch new results instead of showing the cached ones.
          queryClient.resetQueries({ predicate: ({ queryKey }) => String(queryKey[0]).startsWith(path) });
          navigate(path);
        }}
      >
        <Search />
        <input ref={input} type="search" aria-label={label} placeholder={label} spellCheck={false} />
        <kbd aria-hidden>/</kbd>
      </form>
    </search>
  );
}
