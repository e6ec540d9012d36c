import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { Router } from "wouter";
import { queryClient } from "./api.js";
import { keepFocus } from "./focus.js";
import { mayLeave } from "./leaving.js";
import { Gate } from "./pages/sign-in.js";
import { basePath, language } from "./place.js";
import { keepScroll } from "./scroll.js";
import { Shell } from "./shell.js";
import { Boundary } from "./ui/boundary.js";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/shell.css";
import "./styles/data.css";
import "./styles/table.css";
import "./styles/overview.css";
import "./styles/events.css";

document.documentElement.lang = language;

keepFocus();
keepScroll();
createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <Router base={basePath} aroundNav={(navigate, to, options) => mayLeave() && navigate(to, options)}>
      <Boundary frame={(page) => <main className="door">{page}</main>}>
        <Gate>
          <Shell />
        </Gate>
      </Boundary>
    </Router>
  </QueryClientProvider>,
);
