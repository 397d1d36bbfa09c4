# What Avinash and Sivasankar claim and report, and the comparisons that decide each claim.
# docs/statistics.md describes the fields.
authors: Avinash and Sivasankar
citation: >-
  Avinash and Sivasankar. A Study of Feature Extraction Techniques for Sentiment Analysis. 2019.
question: >-
  Is a review better described by weighted word counts (TF-IDF) or by a learned vector (Doc2Vec),
  and which of six common classifiers does best with them?
caveats:
  doc2vec-logreg: >-
    As published, stop words such as "not" are removed, and Doc2Vec learns from all texts, the test
    reviews included, though never from their labels. The sound settings keep every word, suit the
    thresholds to the corpus's size, and learn from training reviews only.
settings:
  sound settings: -sound

claims:
  doc2vec-beats-tfidf:
    says: Doc2Vec beats TF-IDF
    measure: Accuracy with Doc2Vec minus accuracy with TF-IDF, averaged over the six classifiers.
    paper: >-
      Doc2Vec is better on most of the five data sets. By this measure its tables give it three,
      although section 5 gives it two.
    section: Section 6
    corpora: &five [imdb-1500, uci-sentences, polarity-200, rt-sentences, imdb]
    most_corpora: true
    expects: better
    comparisons:
      - first: &doc2vec [doc2vec-logreg*, doc2vec-svm-rbf*, doc2vec-svm-linear*,
                         doc2vec-knn*, doc2vec-tree*, doc2vec-bayes*]
        second: &tfidf [tfidf-logreg*, tfidf-svm-rbf*, tfidf-svm-linear*,
                        tfidf-knn*, tfidf-tree*, tfidf-bayes*]

  # The three count as one: in the paper's own tables, the RBF kernel alone trails naive Bayes.
  logreg-and-svms-lead:
    says: Logistic regression and the SVMs beat the other classifiers
    measure: >-
      Their mean accuracy over both kinds of features, minus that of the strongest rival (nearest
      neighbours, decision tree or naive Bayes).
    paper: They do better than the others, over all five data sets together.
    section: Section 5, last paragraph
    corpora: *five
    pooled: true
    expects: better
    comparisons:
      - first: &leaders [tfidf-logreg*, tfidf-svm-rbf*, tfidf-svm-linear*,
                         doc2vec-logreg*, doc2vec-svm-rbf*, doc2vec-svm-linear*]
        second: [tfidf-knn*, doc2vec-knn*]
      - {first: *leaders, second: [tfidf-tree*, doc2vec-tree*]}
      - {first: *leaders, second: [tfidf-bayes*, doc2vec-bayes*]}

  # Findings 1 and 4 are about every classifier. The others set the best against the best, as the
  # paper names them: by the mean over classifiers, its own table would contradict finding 5.
  finding-1:
    says: Doc2Vec beats TF-IDF with every classifier
    measure: Accuracy with Doc2Vec minus accuracy with TF-IDF, for the least favourable classifier.
    paper: Doc2Vec is ahead by 2.7 to 11.7 points.
    section: Section 5, finding 1
    corpora: [imdb-1500]
    expects: better
    comparisons:
      - {first: *doc2vec, second: *tfidf, each: pair}

  best-with-tfidf-1:
    says: With TF-IDF, logistic regression is best
    measure: Its accuracy minus that of the strongest other classifier.
    paper: It leads by 2.7 points.
    section: Section 5, finding 1
    corpora: [imdb-1500]
    expects: better
    comparisons:
      - first: [tfidf-logreg*]
        second: [tfidf-svm-rbf*, tfidf-svm-linear*, tfidf-knn*, tfidf-tree*, tfidf-bayes*]
        each: second

  best-with-doc2vec-1:
    says: With Doc2Vec, the SVM with an RBF kernel is best
    measure: Its accuracy minus that of the strongest other classifier.
    paper: It leads by 0.7 points.
    section: Section 5, finding 1
    corpora: [imdb-1500]
    expects: better
    comparisons:
      - first: [doc2vec-svm-rbf*]
        second: [doc2vec-logreg*, doc2vec-svm-linear*, doc2vec-knn*, doc2vec-tree*, doc2vec-bayes*]
        each: second

  finding-2:
    says: TF-IDF beats Doc2Vec
    measure: Accuracy with TF-IDF minus accuracy with Doc2Vec, each with the paper's best classifiers.
    paper: TF-IDF is ahead by 5.0 points.
    section: Section 5, finding 2
    corpora: [uci-sentences]
    expects: better
    comparisons: &best-of-each
      - {first: [tfidf-svm-rbf*], second: [doc2vec-logreg*, doc2vec-svm-rbf*, doc2vec-svm-linear*]}

  best-with-tfidf-2:
    says: With TF-IDF, the SVM with an RBF kernel is best
    measure: Its accuracy minus that of the strongest other classifier.
    paper: It leads by 0.4 points.
    section: Section 5, finding 2
    corpora: [uci-sentences]
    expects: better
    comparisons:
      - first: [tfidf-svm-rbf*]
        second: [tfidf-logreg*, tfidf-svm-linear*, tfidf-knn*, tfidf-tree*, tfidf-bayes*]
        each: second

  best-with-doc2vec-2:
    says: With Doc2Vec, logistic regression and the SVMs are best
    measure: Their mean accuracy minus that of the strongest other classifier.
    paper: They tie, 0.6 points ahead of the next.
    section: Section 5, finding 2
    corpora: [uci-sentences]
    expects: better
    comparisons:
      - first: [doc2vec-logreg*, doc2vec-svm-rbf*, doc2vec-svm-linear*]
        second: [doc2vec-knn*, doc2vec-tree*, doc2vec-bayes*]
        each: second

  finding-3:
    says: TF-IDF and Doc2Vec are about as accurate
    measure: Accuracy with TF-IDF minus accuracy with Doc2Vec, each with the paper's best classifiers.
    paper: They are 0.02 points apart.
    section: Section 5, finding 3
    corpora: [polarity-200]
    expects: equivalent
    comparisons: *best-of-each

  best-with-tfidf-3:
    says: With TF-IDF, the SVM with an RBF kernel is best
    measure: Its accuracy minus that of the strongest other classifier.
    paper: It leads by 0.02 points.
    section: Section 5, finding 3
    corpora: [polarity-200]
    expects: better
    comparisons:
      - first: [tfidf-svm-rbf*]
        second: [tfidf-logreg*, tfidf-svm-linear*, tfidf-knn*, tfidf-tree*, tfidf-bayes*]
        each: second

  best-with-doc2vec-3:
    says: With Doc2Vec, logistic regression and the SVMs are best
    measure: Their mean accuracy minus that of the strongest other classifier.
    paper: They tie, 0.05 points ahead of the next.
    section: Section 5, finding 3
    corpora: [polarity-200]
    expects: better
    comparisons:
      - first: [doc2vec-logreg*, doc2vec-svm-rbf*, doc2vec-svm-linear*]
        second: [doc2vec-knn*, doc2vec-tree*, doc2vec-bayes*]
        each: second

  finding-4:
    says: Doc2Vec beats TF-IDF with every classifier
    measure: Accuracy with Doc2Vec minus accuracy with TF-IDF, for the least favourable classifier.
    paper: Doc2Vec is ahead by 17 to 26 points.
    section: Section 5, finding 4
    corpora: [rt-sentences]
    expects: better
    comparisons:
      - {first: *doc2vec, second: *tfidf, each: pair}

  best-with-tfidf-4:
    says: With TF-IDF, the SVM with an RBF kernel is best
    measure: Its accuracy minus that of the strongest other classifier.
    paper: It leads by 0.2 points.
    section: Section 5, finding 4
    corpora: [rt-sentences]
    expects: better
    comparisons:
      - first: [tfidf-svm-rbf*]
        second: [tfidf-logreg*, tfidf-svm-linear*, tfidf-knn*, tfidf-tree*, tfidf-bayes*]
        each: second

  best-with-doc2vec-4:
    says: With Doc2Vec, logistic regression, the SVMs and naive Bayes are best
    measure: Their mean accuracy minus that of the decision tree.
    paper: They tie. In its table so do nearest neighbours, which are therefore no rival here.
    section: Section 5, finding 4
    corpora: [rt-sentences]
    expects: better
    comparisons:
      - first: [doc2vec-logreg*, doc2vec-svm-rbf*, doc2vec-svm-linear*, doc2vec-bayes*]
        second: [doc2vec-tree*]

  finding-5:
    says: TF-IDF is slightly better than Doc2Vec
    measure: Accuracy with TF-IDF minus accuracy with Doc2Vec, each with the paper's best classifier.
    paper: TF-IDF is ahead by 1.7 points.
    section: Section 5, finding 5
    corpora: [imdb]
    expects: better
    comparisons:
      - {first: [tfidf-logreg*], second: [doc2vec-svm-rbf*]}

  best-with-tfidf-5:
    says: With TF-IDF, logistic regression is best
    measure: Its accuracy minus that of the strongest other classifier.
    paper: It leads by 0.7 points.
    section: Section 5, finding 5
    corpora: [imdb]
    expects: better
    comparisons:
      - first: [tfidf-logreg*]
        second: [tfidf-svm-rbf*, tfidf-svm-linear*, tfidf-knn*, tfidf-tree*, tfidf-bayes*]
        each: second

  best-with-doc2vec-5:
    says: With Doc2Vec, the SVM with an RBF kernel is best
    measure: Its accuracy minus that of the strongest other classifier.
    paper: It leads by 0.3 points.
    section: Section 5, finding 5
    corpora: [imdb]
    expects: better
    comparisons:
      - first: [doc2vec-svm-rbf*]
        second: [doc2vec-logreg*, doc2vec-svm-linear*, doc2vec-knn*, doc2vec-tree*, doc2vec-bayes*]
        each: second

accuracy:  # Tables 5 and 6
  imdb-1500:
    called: Dataset 1
    table: 5
    percent:
      tfidf-logreg: 83.428
      tfidf-svm-rbf: 75.142
      tfidf-svm-linear: 78.000
      tfidf-knn: 64.714
      tfidf-tree: 65.571
      tfidf-bayes: 80.714
      doc2vec-logreg: 86.1428
      doc2vec-svm-rbf: 86.85714
      doc2vec-svm-linear: 85.71428
      doc2vec-knn: 74.142
      doc2vec-tree: 70.285
      doc2vec-bayes: 83.71428
  uci-sentences:
    called: Dataset 2
    table: 5
    percent:
      tfidf-logreg: 81.950
      tfidf-svm-rbf: 82.350
      tfidf-svm-linear: 77.400
      tfidf-knn: 77.400
      tfidf-tree: 76.950
      tfidf-bayes: 81.050
      doc2vec-logreg: 77.400
      doc2vec-svm-rbf: 77.400
      doc2vec-svm-linear: 77.400
      doc2vec-knn: 70.05
      doc2vec-tree: 64.850
      doc2vec-bayes: 76.850
  polarity-200:
    called: Dataset 3
    table: 5
    percent:
      tfidf-logreg: 98.864
      tfidf-svm-rbf: 98.887
      tfidf-svm-linear: 98.864
      tfidf-knn: 98.793
      tfidf-tree: 97.633
      tfidf-bayes: 98.840
      doc2vec-logreg: 98.864
      doc2vec-svm-rbf: 98.864
      doc2vec-svm-linear: 98.864
      doc2vec-knn: 98.816
      doc2vec-tree: 97.065
      doc2vec-bayes: 97.823
  rt-sentences:
    called: Dataset 4
    table: 6
    percent:
      tfidf-logreg: 82.633
      tfidf-svm-rbf: 82.820
      tfidf-svm-linear: 82.596
      tfidf-knn: 82.417
      tfidf-tree: 74.137
      tfidf-bayes: 79.330
      doc2vec-logreg: 99.98124
      doc2vec-svm-rbf: 99.98124
      doc2vec-svm-linear: 99.98124
      doc2vec-knn: 99.98124
      doc2vec-tree: 99.97186
      doc2vec-bayes: 99.98124
  imdb:
    called: Dataset 5
    table: 6
    percent:
      tfidf-logreg: 88.460
      tfidf-svm-rbf: 67.180
      tfidf-svm-linear: 87.716
      tfidf-knn: 68.888
      tfidf-tree: 71.896
      tfidf-bayes: 82.020
      doc2vec-logreg: 86.487
      doc2vec-svm-rbf: 86.760
      doc2vec-svm-linear: 86.472
      doc2vec-knn: 74.592
      doc2vec-tree: 67.140
      doc2vec-bayes: 80.279

explanations:  # for cells that are not reproduced; the first that fits is shown
  - corpora: [polarity-200]
    models: "*"
    text: >-
      Accuracy on 200 documents moves in steps of 0.5, so the published decimals cannot come from
      the corpus that the paper describes.
  - corpora: [uci-sentences]
    models: doc2vec-*
    text: >-
      Three published cells are 77.400, or 1,548 of 2,000, as if one class was always predicted on
      unbalanced labels. This is an inference from the numbers; the paper does not say so.
  - corpora: [rt-sentences]
    models: doc2vec-*
    text: >-
      Five published cells are 99.98124, or 10,660 of 10,662, as if one class was always predicted
      on labels nearly all alike. This is an inference from the numbers; the paper does not say so.
  - corpora: [imdb]
    models: tfidf-svm-rbf
    text: >-
      The published figure is probably due to scikit-learn's former default, gamma="auto", which
      makes the kernel nearly flat on TF-IDF.
  - corpora: [imdb-1500]
    models: doc2vec-*
    text: >-
      1,500 reviews are few to learn vectors from. The published vectors may have been trained on
      all 50,000 IMDb reviews.
  - corpora: [imdb-1500]
    models: tfidf-*
    text: The paper does not say which 1,500 reviews it drew, which may account for part of the gap.
  - corpora: [uci-sentences]
    models: tfidf-*
    text: >-
      The paper does not say which two of the corpus's three sources it used, which may account for
      part of the gap.
  - corpora: [imdb]
    models: doc2vec-*
    text: The paper does not give Doc2Vec's number of epochs, which may account for the gap.

landmarks:
  - corpus: imdb
    model: stack
    percent: 92.57
    source: the ensemble of Mesnil et al. (2015)
