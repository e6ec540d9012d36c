import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { Router } from "wouter";
import { queryClient } from "./api.js";
import { Gate } from "./pages/sign-in.js";
import { basePath, language } from "./place.js";
import { Shell } from "./shell.js";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/shell.css";
import "./styles/data.css";
import "./styles/table.css";
import "./styles/overview.css";

document.documentElement.lang = language;

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <Router base={basePath}>
      <Gate>
        <Shell />
      </Gate>
    </Router>
  </QueryClientProvider>,
);
