/** Replaces each `{name:Type}` of a query with an expression for its value, converted to that type. */
export const fillParameters = <Value>(
  sql: string,
  values: Record<string, Value | undefined>,
  expressionOf: (value: Value) => string = String,
): string =>
  sql.replace(/\{(\w+):(\w+)\}/g, (_, name: string, type: string) => {
    const value = values[name];
    if (value === undefined) throw new Error(`A query was given no ${name}`);
    return type === "String" ? expressionOf(value) : `to${type}(${expressionOf(value)})`;
  });
