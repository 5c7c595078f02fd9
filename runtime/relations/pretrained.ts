import { readFileSync } from "node:fs";
import { Tokenizer } from "@huggingface/tokenizers";
import { z } from "zod";
import type { BaseModel, Shape, Vocabulary } from "../../operators/relations/paper/base-model.js";
import { InputError, messageOf } from "../../schemas/errors.js";
import { checkpointFile } from "./hub.js";
import { Safetensors } from "./safetensors.js";

const size = z.int().positive();

const configShape = z.discriminatedUnion("model_type", [
  z.object({
    model_type: z.literal("bert"),
    hidden_act: z.literal("gelu"),
    position_embedding_type: z.literal("absolute").optional(),
    hidden_size: size,
    num_attention_heads: size,
    num_hidden_layers: size,
    intermediate_size: size,
    layer_norm_eps: z.number().default(1e-12),
  }),
  z.object({
    model_type: z.literal("distilbert"),
    activation: z.literal("gelu"),
    dim: size,
    n_heads: size,
    n_layers: size,
    hidden_dim: size,
  }),
]);

/** What BERT and DistilBERT call each part of a layer. */
const LAYER_PARTS: Record<string, string[]> = {
  query: ["attention.self.query", "attention.q_lin"],
  key: ["attention.self.key", "attention.k_lin"],
  value: ["attention.self.value", "attention.v_lin"],
  mix: ["attention.output.dense", "attention.out_lin"],
  attentionNorm: ["attention.output.LayerNorm", "sa_layer_norm"],
  expand: ["intermediate.dense", "ffn.lin1"],
  contract: ["output.dense", "ffn.lin2"],
  outputNorm: ["output.LayerNorm", "output_layer_norm"],
};

/** Without the prefix that a task's head gives the encoder, and with the oldest checkpoints' names made current. */
const plainName = (stored: string) =>
  stored
    .replace(/^(?:bert\.|distilbert\.)?(?:encoder\.|transformer\.)?/, "")
    .replace(/\.gamma$/, ".weight")
    .replace(/\.beta$/, ".bias");

function storedNames(name: string): string[] {
  const [layer, part, kind] = name.split(".");
  if (layer === "embeddingNorm") return [`embeddings.LayerNorm.${part}`];
  return LAYER_PARTS[part!]!.map((stored) => `layer.${layer}.${stored}.${kind}`);
}

function readJson<Value>(file: string, interpret: (json: object) => Value): Value {
  try {
    return interpret(JSON.parse(readFileSync(file, "utf8")));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new InputError(`${file} is not of a BERT or DistilBERT that can be used: ${cause}`);
  }
}

export async function pretrainedShape(checkpoint: string, cache: string): Promise<Shape> {
  const config = readJson(await checkpointFile(checkpoint, "config.json", cache), configShape.parse);
  if (config.model_type === "distilbert") {
    return {
      width: config.dim,
      heads: config.n_heads,
      layers: config.n_layers,
      inner: config.hidden_dim,
      epsilon: 1e-12,
    };
  }
  const { hidden_size: width, num_attention_heads: heads, num_hidden_layers: layers } = config;
  return { width, heads, layers, inner: config.intermediate_size, epsilon: config.layer_norm_eps };
}

function vocabularyOf(json: object, size: number): Vocabulary {
  const tokenizer = new Tokenizer(json, {});
  const [start, end] = [tokenizer.token_to_id("[CLS]"), tokenizer.token_to_id("[SEP]")];
  if (start === undefined || end === undefined) throw new Error("it has no [CLS] or no [SEP]");
  return { size, start, end, encode: (text) => tokenizer.encode(text, { add_special_tokens: false }).ids };
}

function transposed(matrix: Float32Array, rows: number): Float32Array {
  const columns = matrix.length / rows;
  return matrix.map((_, cell) => matrix[(cell % rows) * columns + Math.floor(cell / rows)]!);
}

export async function loadPretrained(checkpoint: string, cache: string): Promise<BaseModel> {
  const shape = await pretrainedShape(checkpoint, cache);
  const tokenizerFile = await checkpointFile(checkpoint, "tokenizer.json", cache);
  const file = new Safetensors(await checkpointFile(checkpoint, "model.safetensors", cache));
  const stored = new Map(Array.from(file.entries.keys(), (name) => [plainName(name), name]));
  function read(...names: string[]): Float32Array {
    const found = names.find((name) => stored.has(name));
    if (found === undefined) throw new InputError(`${file.file} has no tensor named ${names.join(" or ")}`);
    if (!file.entries.get(stored.get(found)!)!.shape.some((size) => size === shape.width || size === shape.inner)) {
      throw new InputError(`${file.file} does not match its config.json in the size of ${found}`);
    }
    return file.floats(stored.get(found)!);
  }
  /** Everything is of BERT's first token type, so that type's embedding is folded into the positions. */
  function positions(count: number): Float32Array {
    const types = "embeddings.token_type_embeddings.weight";
    const firstType = stored.has(types) ? read(types) : new Float32Array(shape.width);
    const kept = read("embeddings.position_embeddings.weight").subarray(0, count * shape.width);
    return kept.map((value, cell) => value + firstType[cell % shape.width]!);
  }

  const tokens = read("embeddings.word_embeddings.weight");
  return {
    shape,
    vocabulary: readJson(tokenizerFile, (json) => vocabularyOf(json, tokens.length / shape.width)),
    token: (id) => tokens.subarray(id * shape.width, (id + 1) * shape.width),
    weight(name, [inputs, outputs]) {
      if (name === "positions") return positions(inputs!);
      const values = read(...storedNames(name));
      // PyTorch keeps a row for each output.
      return outputs === undefined ? values : transposed(values, outputs);
    },
  };
}
