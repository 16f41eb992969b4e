/** The bounds, at 95% confidence, under which database format 1 let the learner file an item. */
export interface Audit {
  /** At least this share of the model's accepts is kept, over the dataset. */
  readonly keptAtLeast: number;
  /** At least this share of the dataset is filed as the model would have filed it. */
  readonly agreeingAtLeast: number;
}
