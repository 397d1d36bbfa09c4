# The defaults. Put your changes in a small file of your own and pass it with --configfile.
# docs/configuration.md explains every key.

name: papers
seed: 0
repeats: 3       # each with its own seed; the corpora below have their own numbers
strict: false    # true: a corpus that cannot be had is an error
sample: false    # true: run on the synthetic sample even if real corpora are there
validation: 0.2  # the share of training rows on which thresholds and settings are chosen
statistics: {resamples: 10000, margin: 0.01, alpha: 0.05}
best_model: null  # a corpus of yours, on which to train and save the best model

run:
  - {study: ngrams, corpora: [hotels, imdb-stars]}
  - {study: features, corpora: [imdb-1500, uci-sentences, polarity-200, rt-sentences, imdb]}
  - {study: scales, corpora: [hotels-5, sst-5]}

studies:
  ngrams: {sample: sample-stars}  # Cui, Mittal and Datar
  features: {sample: sample}      # Avinash and Sivasankar
  scales: {sample: sample-5}      # five classes: Cui's future work

archives:
  imdb:
    file: aclImdb_v1.tar.gz
    url: https://ai.stanford.edu/~amaas/data/sentiment/aclImdb_v1.tar.gz
    sha256: c40f74a18d3b61f90feba1e17730e0d38e8b97c05fde7008942e91923d1658fe
    reader: sentilab.corpora.imdb.read
    reviews: 50000
    megabytes: 66
    citation: Maas, Daly, Pham, Huang, Ng and Potts, "Learning Word Vectors for Sentiment Analysis", ACL 2011
  lara:
    file: lara_hotels.tar.gz
    url: https://github.com/redris96/LARA/archive/2ba6fe898d14e2c927d1b993e34102b0ef81395c.tar.gz
    reader: sentilab.corpora.hotels.read
    reviews: 171901
    megabytes: 180
    citation: Wang, Lu and Zhai, "Latent Aspect Rating Analysis on Review Text Data", KDD 2010
  polarity:
    file: review_polarity.tar.gz
    url: https://www.cs.cornell.edu/people/pabo/movie-review-data/review_polarity.tar.gz
    sha256: fc0dccc2671af5db3c5d8f81f77a1ebfec953ecdd422334062df61ede36b2179
    reader: sentilab.corpora.cornell.read_documents
    reviews: 2000
    megabytes: 8
    citation: Pang and Lee, "A Sentimental Education", ACL 2004
  rt:
    file: rt-polaritydata.tar.gz
    url: https://www.cs.cornell.edu/people/pabo/movie-review-data/rt-polaritydata.tar.gz
    sha256: a05befe52aafda71d458d188a1c54506a998b1308613ba76bbda2e5029409ce9
    reader: sentilab.corpora.cornell.read_sentences
    reviews: 10662
    megabytes: 2
    citation: Pang and Lee, "Seeing Stars", ACL 2005
  uci:
    file: sentiment_labelled_sentences.zip
    url: https://archive.ics.uci.edu/static/public/331/sentiment+labelled+sentences.zip
    sha256: afc26626d710899948693e1a61405dce197f57ffa719fa1130d346b4cc095343
    reader: sentilab.corpora.uci.read
    reviews: 2000
    megabytes: 1
    citation: Kotzias, Denil, de Freitas and Smyth, "From Group to Individual Labels Using Deep Features", KDD 2015
  sst:
    file: trainDevTestTrees_PTB.zip
    url: https://nlp.stanford.edu/sentiment/trainDevTestTrees_PTB.zip
    sha256: 5c613a4f673fc74097d523a2c83f38e0cc462984d847b82c7aaf36b01cbbbfcc
    reader: sentilab.corpora.sst.read
    reviews: 11855
    megabytes: 2
    citation: Socher, Perelygin, Wu, Chuang, Manning, Ng and Potts, "Recursive Deep Models for Semantic Compositionality Over a Sentiment Treebank", EMNLP 2013

corpora:
  hotels:
    archive: lara
    split: stars
    repeats: 5
    learning_curve: true
    selection_curve: true
    about: TripAdvisor hotel reviews. They stand in for Cui's product reviews, which were never released.
  imdb-stars:
    archive: imdb
    split: stars
    repeats: 8
    selection_curve: true
    about: IMDb film reviews, trained on 1 and 10 stars and tested on 2 and 9.
  imdb-1500:
    archive: imdb
    draw: {positive: 700, negative: 800}
    split: holdout
    test_share: 0.46667
    repeats: 8
    about: A seeded draw of 1,500 IMDb film reviews (the paper's Dataset 1).
  uci-sentences:
    archive: uci
    split: folds
    repeats: 5
    labels_curve: [nbsvm, encoder-logreg, hybrid]
    about: Single sentences from Amazon and Yelp reviews (Dataset 2).
  polarity-200:
    archive: polarity
    draw: {positive: 100, negative: 100, shuffle: false}
    split: folds
    repeats: 3
    about: The first 100 film reviews of each class in Polarity v2.0 (Dataset 3).
  rt-sentences:
    archive: rt
    split: folds
    repeats: 1
    about: Single sentences from Rotten Tomatoes film reviews (Dataset 4).
  imdb:
    archive: imdb
    split: official
    repeats: 1
    about: IMDb film reviews, in their official halves (Dataset 5).
  hotels-5:
    archive: lara
    classes: stars
    draw: {reviews: 10000}
    split: holdout
    by_product: true
    repeats: 3
    about: A seeded draw of 10,000 hotel reviews with all five ratings, tested on other hotels.
  sst-5:
    archive: sst
    classes: stars
    split: official
    repeats: 3
    about: Sentences from film reviews with five grades of sentiment, in their official split.
  sample-stars:
    generate: 6000
    split: stars
    repeats: 3
    learning_curve: true
    selection_curve: true
    about: Synthetic product reviews, trained on 1 and 5 stars and tested on 2 and 4.
  sample:
    generate: 6000
    split: holdout
    repeats: 3
    about: Synthetic product reviews.
  sample-5:
    generate: 6000
    classes: stars
    split: holdout
    repeats: 3
    about: Synthetic product reviews, with all five ratings.

tokenizers:
  words: {style: words}
  endings: {style: words, last: 25}
  unrated: {style: words, remove_ratings: true}
  terms: {style: terms, remove_stop_words: true}

features:
  words: {method: tokens, tokenizer: words}
  endings: {method: tokens, tokenizer: endings}
  ngrams: {method: ngrams, tokenizer: words, order: 6, min_df: 20}
  words-unrated: {method: tokens, tokenizer: unrated}
  ngrams-unrated: {method: ngrams, tokenizer: unrated, order: 6, min_df: 20}
  trigrams: {method: ngrams, tokenizer: words, order: 3, min_df: auto}
  katz-3: &katz
    method: language_model
    tokenizer: words
    order: 3
    vocabulary_size: 20000
    prune: true
    for_corpus: {hotels: {max_repeats: 3}, imdb-stars: {max_repeats: 4}}
  katz-4: {<<: *katz, order: 4}
  katz-6: {<<: *katz, order: 6}
  tfidf: {method: tfidf, tokenizer: terms, min_df: 5, max_df: 0.8, weighting: scikit-learn}
  tfidf-sound: {method: tfidf, tokenizer: words, min_df: auto, max_df: 1.0}
  doc2vec:  # Table 3
    method: doc2vec
    tokenizer: terms
    fit_on: all
    dm: 1
    vector_size: 100
    window: 10
    min_count: 1
    sample: 1.0e-4
    negative: 5
    epochs: auto
    max_rows: 100000
    for_corpus:
      uci-sentences: {dm: 0, sample: 1.0e-5, negative: 0}
      polarity-200: {dm: 0, sample: 1.0e-5}
      rt-sentences: {dm: 0, sample: 1.0e-5}
  doc2vec-sound:
    method: doc2vec
    tokenizer: words
    fit_on: training
    dm: 0
    min_count: 2
    sample: auto
    reinfer: true
    max_rows: 100000
  encoder:  # every review is encoded once, for all folds and models
    method: encoder
    max_rows: 3000
    for_corpus:
      imdb-1500: {max_rows: 1000}  # long reviews, drawn anew in each repeat
      sst-5: {max_rows: 12000}
      hotels-5: {max_rows: 10000, max_repeats: 1, ahead: false}  # hybrid needs only a fifth

models:
  majority: {studies: [ngrams, features, scales], features: words, classifier: sklearn.dummy.DummyClassifier}
  nbsvm: &nbsvm
    studies: [ngrams, features]
    features: words
    classifier: sentilab.NBSVM
    options: {probability: false}
    choose: {order: [3, 2], beta: [0.5, 0.25]}
    for_corpus: {hotels: {max_repeats: 1}, imdb-stars: {max_repeats: 3}}

  pa-1gram-100k: &pa
    {studies: [ngrams], features: ngrams, classifier: sentilab.PassiveAggressive, order: 1, top: 100000}
  pa-2gram-100k: {<<: *pa, order: 2}
  pa-3gram-100k: {<<: *pa, order: 3}
  pa-4gram-100k: {<<: *pa, order: 4}
  pa-5gram-100k: {<<: *pa, order: 5}
  pa-6gram-100k: {<<: *pa, order: 6, tuned: true}
  pa-6gram-50k: {<<: *pa, order: 6, top: 50000}
  pa-6gram-200k: {<<: *pa, order: 6, top: 200000}
  lm-3: {studies: [ngrams], features: katz-3, tuned: true}
  lm-4: {studies: [ngrams], features: katz-4, tuned: true}
  lm-6: {studies: [ngrams], features: katz-6, tuned: true}
  lm-6-filter:
    {studies: [ngrams], features: katz-6, tuned: true, choose: {sentence_threshold: [0.25, 0.5, 1, 2]}}
  winnow: {studies: [ngrams], features: ngrams, classifier: sentilab.Winnow}
  winnow-tuned:
    studies: [ngrams]
    features: ngrams
    classifier: sentilab.Winnow
    options: {test_threshold: auto}
    choose: {train_threshold: [0.5, 0.125, 0.03125, 0.0078125, 0.001953125]}  # |V|/2 to |V|/512
  pa-6gram-100k-unrated: {<<: *pa, order: 6, features: ngrams-unrated, corpora: [imdb-stars]}
  nbsvm-unrated: {<<: *nbsvm, features: words-unrated, corpora: [imdb-stars, imdb]}

  tfidf-logreg: &logreg
    studies: [features]
    features: tfidf
    classifier: sklearn.linear_model.LogisticRegression
    options: {max_iter: 1000}
  tfidf-svm-rbf: &svm-rbf
    studies: [features]
    features: tfidf
    classifier: sentilab.KernelSVC
    options: {kernel: rbf}
    max_rows: 60000
  tfidf-svm-linear: &svm-linear {<<: *svm-rbf, options: {kernel: linear}}
  tfidf-knn: &knn
    studies: [features]
    features: tfidf
    classifier: sentilab.NearestNeighbours
    options: {k: 5}
    max_rows: 100000
    for_corpus:
      imdb-1500: {options: {k: 3}}
      uci-sentences: {options: {k: 3}}
      polarity-200: {options: {k: 3}}
  tfidf-tree: &tree
    {studies: [features], features: tfidf, classifier: sentilab.DecisionTree, max_rows: 60000}
  tfidf-bayes: &bayes {studies: [features], features: tfidf, classifier: sklearn.naive_bayes.BernoulliNB}

  doc2vec-logreg: {<<: *logreg, features: doc2vec}
  doc2vec-svm-rbf: {<<: *svm-rbf, features: doc2vec}
  doc2vec-svm-linear: {<<: *svm-linear, features: doc2vec}
  doc2vec-knn: {<<: *knn, features: doc2vec}
  doc2vec-tree: {<<: *tree, features: doc2vec}
  doc2vec-bayes: {<<: *bayes, features: doc2vec}

  tfidf-logreg-sound: {<<: *logreg, features: tfidf-sound}
  tfidf-svm-rbf-sound: {<<: *svm-rbf, features: tfidf-sound}
  tfidf-svm-linear-sound: {<<: *svm-linear, features: tfidf-sound}
  tfidf-knn-sound: {<<: *knn, features: tfidf-sound}
  tfidf-tree-sound: {<<: *tree, features: tfidf-sound}
  tfidf-bayes-sound: {<<: *bayes, features: tfidf-sound}

  doc2vec-logreg-sound: {<<: *logreg, features: doc2vec-sound}
  doc2vec-svm-rbf-sound: {<<: *svm-rbf, features: doc2vec-sound}
  doc2vec-svm-linear-sound: {<<: *svm-linear, features: doc2vec-sound}
  doc2vec-knn-sound: {<<: *knn, features: doc2vec-sound}
  doc2vec-tree-sound: {<<: *tree, features: doc2vec-sound}
  doc2vec-bayes-sound: {<<: *bayes, features: doc2vec-sound}

  encoder-logreg:
    studies: [features]
    features: encoder
    classifier: sentilab.EncoderLogisticRegression
  hybrid: {studies: [features, scales], features: encoder, classifier: sentilab.Hybrid}

  stack:
    studies: [features]
    corpora: [imdb, sample]
    max_repeats: 1
    stack: [nbsvm-5gram, nbsvm-ending, lm-3, tfidf-logreg-sound, doc2vec-svm-rbf-sound]
  nbsvm-5gram: {features: words, classifier: sentilab.NBSVM, options: {order: 5, probability: false}}
  nbsvm-ending: {features: endings, classifier: sentilab.NBSVM, options: {probability: false}}

  pa-one-against-all:
    {studies: [scales], features: trigrams, classifier: sentilab.PassiveAggressive, top: 100000}
  regression: {studies: [scales], features: trigrams, classifier: sentilab.RoundedRegression}
  nbsvm-ordinal: {studies: [scales], features: words, classifier: sentilab.OrdinalNBSVM}
  psp: {studies: [scales], psp: pa-one-against-all}
