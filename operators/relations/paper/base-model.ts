export interface Shape {
  width: number;
  heads: number;
  layers: number;
  /** The width inside a layer's feed-forward block. */
  inner: number;
  epsilon: number;
}

export interface Vocabulary {
  size: number;
  /** `[CLS]` and `[SEP]`. */
  start: number;
  end: number;
  encode(text: string): number[];
}

/** The weights that training starts from. */
export interface BaseModel {
  shape: Shape;
  vocabulary: Vocabulary;
  /** The embedding of a token of the vocabulary. */
  token(id: number): Float32Array;
  /** By the names of `weightShapes`. A matrix has a row for each input. */
  weight(name: string, shape: number[]): Float32Array;
}
