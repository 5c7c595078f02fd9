import * as barchart from "@grafana/grafana-foundation-sdk/barchart";
import type { Builder, Dataquery } from "@grafana/grafana-foundation-sdk/cog";
import * as common from "@grafana/grafana-foundation-sdk/common";
import * as dashboard from "@grafana/grafana-foundation-sdk/dashboard";
import * as nodegraph from "@grafana/grafana-foundation-sdk/nodegraph";
import * as stat from "@grafana/grafana-foundation-sdk/stat";
import * as table from "@grafana/grafana-foundation-sdk/table";
import * as timeseries from "@grafana/grafana-foundation-sdk/timeseries";
import * as trend from "@grafana/grafana-foundation-sdk/trend";

export const DATA_SOURCE = { type: "grafana-clickhouse-datasource", uid: "dramatis" };

const FORMATS = { timeseries: 0, table: 1 } as const;

/** The ClickHouse plugin's raw SQL query, for which the SDK has no builder. */
export interface ClickHouseQuery extends Dataquery {
  refId: string;
  datasource: typeof DATA_SOURCE;
  editorType: "sql";
  queryType: keyof typeof FORMATS;
  format: (typeof FORMATS)[keyof typeof FORMATS];
  rawSql: string;
}

const oneLine = (sql: string) => sql.trim().replace(/\s+/g, " ");

const target = (sql: string, queryType: keyof typeof FORMATS = "table", refId = "A"): Builder<ClickHouseQuery> => ({
  build: () => ({
    refId,
    datasource: DATA_SOURCE,
    editorType: "sql",
    queryType,
    format: FORMATS[queryType],
    rawSql: oneLine(sql),
    _implementsDataqueryVariant() {},
  }),
});

const legend = () => new common.VizLegendOptionsBuilder().showLegend(true).placement(common.LegendPlacement.Bottom);

/** One row of numbers. */
export const numbers = (title: string, sql: string) =>
  new stat.PanelBuilder()
    .title(title)
    .datasource(DATA_SOURCE)
    .withTarget(target(sql))
    .colorMode(common.BigValueColorMode.None)
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(["lastNotNull"]))
    .span(24)
    .height(4);

export const rows = (title: string, sql: string) =>
  new table.PanelBuilder().title(title).datasource(DATA_SOURCE).withTarget(target(sql)).filterable(true);

/** The columns are `time`, the name of a line and a value, in order of time. */
export const lines = (title: string, sql: string) =>
  new timeseries.PanelBuilder()
    .title(title)
    .datasource(DATA_SOURCE)
    .withTarget(target(sql, "timeseries"))
    .showPoints(common.VisibilityMode.Always)
    .legend(legend());

/** The columns are `bar`, `part` and `share`. */
export const stacks = (title: string, sql: string) =>
  new barchart.PanelBuilder()
    .title(title)
    .datasource(DATA_SOURCE)
    .withTarget(target(sql))
    .withTransformation({
      id: "groupingToMatrix",
      options: { rowField: "bar", columnField: "part", valueField: "share", emptyValue: "null" },
    })
    .stacking(common.StackingMode.Normal)
    .showValue(common.VisibilityMode.Never)
    .xTickLabelSpacing(100)
    .unit("percentunit")
    .legend(legend());

/** The columns are a name and a value from -1 to 1. */
export const bars = (title: string, sql: string) =>
  new barchart.PanelBuilder()
    .title(title)
    .datasource(DATA_SOURCE)
    .withTarget(target(sql))
    .orientation(common.VizOrientation.Horizontal)
    .min(-1)
    .max(1)
    .legend(legend().showLegend(false));

/** The first column counts up, and each of the others is a line from -1 to 1. */
export const trends = (title: string, sql: string) =>
  new trend.PanelBuilder()
    .title(title)
    .datasource(DATA_SOURCE)
    .withTarget(target(sql))
    .axisSoftMin(-1)
    .axisSoftMax(1)
    .legend(legend());

/** Nodes have an `id` and a `title`. Edges have an `id`, a `source`, a `target`, and a `mainstat` that labels them. */
export const graph = (title: string, nodes: string, edges: string) =>
  new nodegraph.PanelBuilder()
    .title(title)
    .datasource(DATA_SOURCE)
    .withTarget(target(nodes, "table", "nodes"))
    .withTarget(target(edges, "table", "edges"));

/** A menu of the query's one column. With two, the first holds the values and the second their names. */
export const choice = (name: string, label: string, sql: string) =>
  new dashboard.QueryVariableBuilder(name)
    .label(label)
    .datasource(DATA_SOURCE)
    .query(oneLine(sql))
    .refresh(dashboard.VariableRefresh.OnTimeRangeChanged);

export function board(
  name: string,
  title: string,
  variables: Builder<dashboard.VariableModel>[],
  panels: Builder<dashboard.Panel>[],
) {
  const others = new dashboard.DashboardLinkBuilder("dramatis")
    .type(dashboard.DashboardLinkType.Dashboards)
    .tags(["dramatis"]);
  const builder = new dashboard.DashboardBuilder(`dramatis: ${title}`)
    .uid(`dramatis-${name}`)
    .tags(["dramatis"])
    .readonly()
    .refresh("10s")
    .time({ from: "now-6h", to: "now" })
    .link(others)
    .variables(variables);
  panels.forEach((panel, index) => builder.withPanel({ build: () => ({ ...panel.build(), id: index + 1 }) }));
  return builder.build();
}
