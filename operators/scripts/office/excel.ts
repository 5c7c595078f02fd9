import Papa from "papaparse";
import readWorkbook from "read-excel-file/node";
import { asBuffer } from "../../../schemas/codec.js";
import { InputError, messageOf } from "../../../schemas/errors.js";
import { normalised } from "../text-of.js";

export interface Sheet {
  name: string;
  csv: string;
}

/** A time of day, such as a cue's, is a date on the day before the calendar of spreadsheets begins. */
function written(cell: unknown): unknown {
  if (!(cell instanceof Date)) return cell;
  const instant = cell.toISOString();
  return instant.startsWith("1899-12-3") ? instant.slice(11, 23) : instant.slice(0, 10);
}

/** The sheets of a workbook that hold anything, each as CSV. */
export async function sheetsOf(bytes: Uint8Array): Promise<Sheet[]> {
  try {
    return (await readWorkbook(asBuffer(bytes)))
      .filter(({ data }) => data.length > 0)
      .map(({ sheet, data }) => ({
        name: sheet,
        csv: normalised(
          Papa.unparse(
            data.map((row) => row.map(written)),
            { newline: "\n" },
          ),
        ),
      }));
  } catch (error) {
    throw new InputError(
      `it cannot be opened as an Excel workbook (${messageOf(error)}): save it as .xlsx or CSV, with no password`,
    );
  }
}
