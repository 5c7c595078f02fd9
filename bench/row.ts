/** One line of the benchmark's table. */
export interface Row {
  feature: string;
  /** What users call: the command line, the library, the embedded log, Kafka or HTTP. */
  through: string;
  input: string;
  value: number;
  unit: string;
  /** The same measure, in the same unit and the same run. */
  peer?: { name: string; value: number };
}

/** The folder of public corpora that the benchmarks read. */
export const corpora = process.env.DRAMATIS_CORPORA ?? "../shared/data";
