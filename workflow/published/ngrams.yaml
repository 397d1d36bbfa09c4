# What Cui, Mittal and Datar claim, and the comparisons that decide each claim.
# docs/statistics.md describes the fields. None of the scores in the paper's Table 2 is used.
authors: Cui, Mittal and Datar
citation: >-
  Cui, Mittal and Datar. Comparative Experiments on Sentiment Classification for Online Product
  Reviews. AAAI 2006.
question: >-
  Given many reviews to learn from, do phrases of up to six words (n-grams) tell positive from
  negative better than single words, and which classifier uses them best?
caveats:
  hotels: >-
    The paper's corpus of electronics reviews was never released. Other reviews stand in for it, so
    these verdicts say whether the claims carry over, not whether the paper's own numbers were right.
  pa-6gram-100k-tuned: >-
    A classifier calls a review positive if its score is above a threshold. As published, each has
    the paper's fixed one. With a tuned threshold, both sides of a comparison choose theirs on
    reviews set aside from training.
settings:
  tuned threshold: -tuned

corpus_sizes:  # Table 1
  Froogle:
    train: {positive: 159558, negative: 27366}
    test: {positive: 112020, negative: 22490}
scale: {reviews: 186924, ngrams: 3020000, model: pa-6gram-100k}

claims:
  pa-high-order:
    says: Phrases help the Passive-Aggressive classifier (PA)
    measure: >-
      Overall F1 with phrases of up to 3, 4, 5 or 6 words, whichever does least well, minus F1 with
      single words.
    paper: Orders 3 to 6 all beat single words.
    section: Results, observation 1
    expects: better
    comparisons:
      - first: &high-orders [pa-3gram-100k, pa-4gram-100k, pa-5gram-100k, pa-6gram-100k]
        second: [pa-1gram-100k]
        each: first
        metric: f1

  pa-beyond-bigrams:
    says: Long phrases add something beyond pairs of words
    measure: >-
      PA's overall F1 with phrases of up to 3, 4, 5 or 6 words, whichever does least well, minus F1
      with up to two.
    paper: Orders 3 to 6 all beat pairs of words, if by little in overall F1.
    section: Results, observation 1
    expects: better
    comparisons:
      - {first: *high-orders, second: [pa-2gram-100k], each: first, metric: f1}

  pa-negatives:
    says: Phrases help most on negative reviews
    measure: >-
      PA's gain over single words in F1 on negatives, minus its gain on positives. The same number
      of corrected errors moves the F1 of a rarer class further.
    paper: F1 on negatives, a sixth of its test set, rose by 10.72%, and on positives hardly at all.
    section: Results, observation 1
    expects: better
    comparisons:
      - first: [pa-6gram-100k]
        second: [pa-1gram-100k]
        metric: f1_neg
        beyond: {first: [pa-6gram-100k], second: [pa-1gram-100k], metric: f1_pos}

  gain-needs-data:
    says: The gain over single words grows with the training set
    measure: PA's gain in overall F1 over single words with the most reviews, minus with the fewest.
    paper: A conjecture, to explain why earlier work on small corpora found no gain.
    section: Introduction, drawback 2
    expects: better
    comparisons:
      - first: [pa-6gram-most-data]
        second: [pa-1gram-most-data]
        metric: f1
        beyond: {first: [pa-6gram-least-data], second: [pa-1gram-least-data], metric: f1}

  high-order-needs-data:
    says: The gain beyond pairs of words grows with the training set
    measure: PA's gain in overall F1 over pairs of words with the most reviews, minus with the fewest.
    paper: The same conjecture, for what the paper calls high orders, three words or more.
    section: Introduction, drawback 2
    expects: better
    comparisons:
      - first: [pa-6gram-most-data]
        second: [pa-2gram-most-data]
        metric: f1
        beyond: {first: [pa-6gram-least-data], second: [pa-2gram-least-data], metric: f1}

  lm-high-order:
    says: Long phrases help the language model
    measure: Overall F1 of the 6-gram model, minus that of the 3-gram model.
    paper: F1 rose by 10.14%.
    section: Results, observation 1
    expects: better
    fair_baseline: true
    comparisons:
      - {first: [lm-6*], second: [lm-3*], metric: f1}

  pa-beats-lm:
    says: PA beats the language model
    measure: PA's overall F1, minus that of the strongest language model.
    paper: The best F1 of PA was higher by over 0.04.
    section: Results, observation 2
    expects: better
    fair_baseline: true
    comparisons:
      - {first: [pa-6gram-100k*], second: [lm-3*, lm-4*, lm-6*], each: second, metric: f1}

  pa-beats-winnow:
    says: PA beats Winnow
    measure: PA's overall F1, minus Winnow's.
    paper: PA was significantly better.
    section: Introduction, contribution 3
    expects: better
    fair_baseline: true
    comparisons:
      - {first: [pa-6gram-100k*], second: [winnow*], metric: f1}

  features-hardly-matter:
    says: The number of phrases kept hardly matters
    measure: >-
      The least favourable gap in PA's overall F1 among limits of 50,000, 100,000 and 200,000
      phrases.
    paper: There was no obvious difference.
    section: Results, observation 3
    expects: equivalent
    varies_features: true
    comparisons:
      - {first: [pa-6gram-100k], second: [pa-6gram-50k], metric: f1}
      - {first: [pa-6gram-200k], second: [pa-6gram-100k, pa-6gram-50k], each: second, metric: f1}

  filter-does-not-help:
    says: Filtering out neutral sentences does not help
    measure: The 6-gram language model's overall F1 with the filter, minus without.
    paper: There was no obvious advantage, and F1 fell by 1.9%.
    section: Results, observation 4
    expects: not better
    fair_baseline: true
    comparisons:
      - {first: [lm-6-filter*], second: [lm-6*], metric: f1}

  selection-beats-chi-square:
    says: Some other way to select phrases beats χ²
    measure: >-
      PA's overall F1 with the best of the other schemes, minus with χ², averaged over the numbers
      of phrases kept.
    paper: Left to future work.
    section: Conclusions and Future Work
    by_authors: false
    expects: better
    needs: any
    comparisons:
      - first: [selected-by-information-gain, selected-by-bi-normal, selected-by-non-redundant]
        second: [selected-by-chi-square]
        each: first
        metric: f1
