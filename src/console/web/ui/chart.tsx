import { AxisBottom, AxisLeft } from "@visx/axis";
import { scaleBand, scaleLinear } from "@visx/scale";
import { BarStack, Line } from "@visx/shape";
import { useCallback, useState } from "react";
import type { Activity } from "../../../index.js";
import { clock, compact, day, number, zone } from "../format.js";
import { t } from "../place.js";

const [HEIGHT, LEFT, BOTTOM, TOP] = [200, 40, 24, 8];
const SERIES = { delivered: t("Delivered", "İletilen"), failed: t("Failed attempts", "Başarısız deneme") };
const KEYS = ["delivered", "failed"] as const;

export function Chart({ activity }: { activity: Activity }) {
  const { bars, barS } = activity;
  const [width, setWidth] = useState(0);
  const [pointed, setPointed] = useState<string>();
  const measure = useCallback((element: HTMLElement) => {
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const times = bars.map(({ at }) => at);
  const x = scaleBand({ domain: times, range: [LEFT, Math.max(width, LEFT)], padding: 0.25 });
  const highest = Math.max(4, ...bars.map(({ delivered, failed }) => delivered + failed));
  const y = scaleLinear({ domain: [0, highest], range: [HEIGHT - BOTTOM, TOP] }).nice(4);
  const overDays = barS > 3600;
  const startsDay = (at: string) => day(at) !== day(Date.parse(at) - barS * 1000);
  const isRound = (at: string) => Date.parse(at) % ((bars.length / 6) * barS * 1000) === 0;
  // The last bars have no room for a label, and a phone has room for every second one.
  const ticks = times
    .slice(0, -2)
    .filter(overDays ? startsDay : isRound)
    .filter((_, index) => width > 520 || index % 2 === 0);
  const bar = bars.find(({ at }) => at === pointed);
  const summary = KEYS.map((key) => `${SERIES[key]}: ${number(activity[key])}`).join(", ");

  return (
    <figure className="chart" ref={measure}>
      <figcaption className="row">
        {KEYS.map((key) => (
          <span key={key} className={`legend ${key}`}>
            {SERIES[key]} {bar && <b>{number(bar[key])}</b>}
          </span>
        ))}
        <span className="zone">
          {bar && `${day(bar.at)}, ${clock(bar.at)} – ${clock(Date.parse(bar.at) + barS * 1000)} `}
          {zone()}
        </span>
      </figcaption>
      <svg
        width={width}
        height={HEIGHT}
        role="img"
        aria-label={summary}
        onPointerLeave={() => setPointed(undefined)}
      >
        {y.ticks(4).map((tick) => (
          <Line key={tick} className="grid" from={{ x: LEFT, y: y(tick) }} to={{ x: width, y: y(tick) }} />
        ))}
        <AxisLeft
          scale={y}
          left={LEFT}
          numTicks={4}
          tickFormat={(tick) => compact(+tick)}
          hideAxisLine
          hideTicks
        />
        <AxisBottom
          scale={x}
          top={HEIGHT - BOTTOM}
          tickValues={ticks}
          tickFormat={(at) => (overDays ? day(at) : clock(at))}
          hideAxisLine
          hideTicks
        />
        <BarStack
          data={bars}
          keys={[...KEYS]}
          x={({ at }) => at}
          xScale={x}
          yScale={y}
          color={(key) => `var(--${key})`}
        />
        {times.map((at) => (
          <rect
            key={at}
            className="column"
            x={(x(at) ?? 0) - (x.step() - x.bandwidth()) / 2}
            width={x.step()}
            height={HEIGHT - BOTTOM}
            onPointerEnter={() => setPointed(at)}
          />
        ))}
      </svg>
    </figure>
  );
}
