import * as barchart from "@grafana/grafana-foundation-sdk/barchart";
import type { Builder, Dataquery } from "@grafana/grafana-foundation-sdk/cog";
import * as common from "@grafana/grafana-foundation-sdk/common";
import * as dashboard from "@grafana/grafana-foundation-sdk/dashboard";
import * as stat from "@grafana/grafana-foundation-sdk/stat";
import * as table from "@grafana/grafana-foundation-sdk/table";
import * as timeseries from "@grafana/grafana-foundation-sdk/timeseries";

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

const target = (rawSql: string, queryType: keyof typeof FORMATS = "table"): Builder<ClickHouseQuery> => ({
  build: () => ({
    refId: "A",
    datasource: DATA_SOURCE,
    editorType: "sql",
    queryType,
    format: FORMATS[queryType],
    rawSql,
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
  new table.PanelBuilder().title(title).datasource(DATA_SOURCE).withTarget(target(sql));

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

/** A menu of the query's one column. */
export const choice = (name: string, label: string, sql: string) =>
  new dashboard.QueryVariableBuilder(name)
    .label(label)
    .datasource(DATA_SOURCE)
    .query(sql)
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
