import { type ReactNode, useEffect } from "react";

type Frame = { title: string; about?: ReactNode; actions?: ReactNode; children?: ReactNode };

export function Page({ title, about, actions, children }: Frame) {
  useEffect(() => {
    document.title = `${title} · DocsFra`;
  }, [title]);
  return (
    <>
      <header className="heading">
        <div>
          <h1 title={title}>{title}</h1>
          {about && <div className="about">{about}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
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
