// What the program puts in a page, and what the scripts pass to each other.

declare const Chart: any;

type Listed<Row> = {all: number, rows: Row[]};
type Time = number | null;
type Point = {x: number, y: number};
/** By resource, quantity and step. */
type Series = number[][][];

type Detail = {name?: string, link?: string, text?: string, span?: string, spanLink?: string};
type Account = {
  findings: Listed<{text: string, details: Detail[]}>, headline: string[], inputs: [string, string][],
  warnings: Listed<string>, html: string,
};

type AppRow = [name: string, user: string, queue: string, outcome: string, submit: Time, start: Time, firstTask: Time,
               end: Time, deadline: Time, isLate: boolean, pending: number, preemptions: number,
               causes: [cause: number, ms: number][], after: string[], setback: string];
type CauseRow = [cause: number, ms: number, apps: number];
type NodeRow = [name: string, gpus: number, history: string, gib: number, vcores: number];
type Holding = [owner: number, from: number, to: number, gib: number, vcores: number, gpus: number, devices: number];

type Run = {
  end: number, step: number, nodeStep: number, resources: (string | null)[], account: Account,
  causeNames: [name: string, meaning: string][], causesSampledEvery: number,
  series: Listed<[queue: string, series: Series]>, causes: Listed<[queue: string, causes: CauseRow[]]>,
  apps: Listed<AppRow>, nodes: Listed<NodeRow>,
  holders: {owners: [name: string, user: string, queue: string][], byNode: Holding[][]},
};

/** What the reader has chosen to look at. */
type Focus = {queue: string, from: number, to: number, app: string};
/** A run as a page shows it. The sides of a diff share their axes. */
type Side = {label: string, run: Run};

type Cell = string | number | null | undefined;
type Column = {title: string, format?: (value: any) => string, linkOf?: (value: any) => string, classOf?: (value: any) => string};

type SweepAxis = {key: string, title: string, values: string[]};
type SweepFigure = {name: string, title: string, unit: string};
type SweepRow = {
  values: Record<string, string>, status: string, runs: number, refusal?: string,
  figures?: Record<string, Record<'mean' | 'low' | 'high', Time>>,
};
