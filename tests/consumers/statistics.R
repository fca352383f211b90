# Compares every figure in the tables of report.html with the figure that R computes from the export in csv/.
# The export in all/ also has the excluded sessions.
page <- paste(readLines("report.html", encoding = "UTF-8", warn = FALSE), collapse = "")
read <- function(name) {
  read.csv(file.path("csv", name), fileEncoding = "UTF-8-BOM", na.strings = "", colClasses = c(participant_id = "character"))
}
sessions <- read("summary.csv")
everyone <- read("../all/summary.csv")
all_trials <- subset(read("trials.csv"), practice == 0)
played <- subset(all_trials, !is.na(solved))
counted <- subset(all_trials, !is.na(count_correct))

# The tolerances. The report rounds to two decimals. Its split-half reliability is the mean of random splits,
# whereas R uses every split.
ROUNDING <- 0.0051
CHANCE <- 0.03
compared <- 0

# ---- Reading the page

within_tags <- function(text, tag) {
  pattern <- sprintf("<%s>(.*?)</%s>", tag, tag)
  sub(pattern, "\\1", regmatches(text, gregexpr(pattern, text, perl = TRUE))[[1]], perl = TRUE)
}

# Calls `check` with each row of a table, as a list by the titles of its columns.
each_row <- function(class, check) {
  html <- regmatches(page, regexpr(sprintf('<table class="%s">.*?</table>', class), page, perl = TRUE))
  stopifnot(length(html) == 1)
  rows <- within_tags(html, "tr")
  stopifnot(length(rows) > 1)
  for (row in rows[-1]) {
    check(as.list(setNames(gsub("<[^>]*>", "", within_tags(row, "td")), within_tags(rows[1], "th"))))
  }
}

# Checks the numbers in one cell of the report. A cell that is empty, or that says why its figure is left out, has none.
expect <- function(cell, expected, tolerance = ROUNDING) {
  shown <- as.numeric(regmatches(cell, gregexpr("-?[0-9]+([.][0-9]+)?", cell))[[1]])
  if (startsWith(cell, "left out")) shown <- numeric()
  if (length(shown) != length(expected) || any(abs(shown - expected) > tolerance)) {
    stop("the report has `", cell, "`, and R has ", toString(round(expected, 4)))
  }
  compared <<- compared + length(shown)
}

# Returns the rows of an exported table that belong to the visit, block and group of one row of the report.
rows_for <- function(row, table) {
  if (!is.null(row$Visit)) table <- table[table$visit == row$Visit, ]
  if (!is.null(row$Block) && row$Block != "all blocks") table <- table[table$block == row$Block, ]
  if (!is.null(row$Group) && row$Group != "all groups") table <- table[table$group == row$Group, ]
  if (!is.null(row$Problem)) table <- table[table$problem == sub("[ ,].*", "", row$Problem), ]
  if (!is.null(row$Minimum)) table <- table[table$minimum_moves == sub(" .*", "", row$Minimum), ]
  if (!is.null(row$Tag)) {
    tag <- strsplit(row$Tag, " = ")[[1]]
    table <- table[table[[paste0("tag_", tag[1])]] %in% tag[2], ]
  }
  table
}

# ---- Means

# For each measure's title in the report: its column in the export, the factor that converts its unit, its kind of
# confidence interval, and its table if that is not trials.csv.
MEASURES <- list(
  "Solved (%)" = list("solved", 100, "percentage"),
  "Solved in the fewest moves (%)" = list("optimal", 100, "percentage"),
  "Excess moves" = list("excess_moves", 1, "count"),
  "Free first move (s)" = list("free_first_move_ms", 0.001, "time"),
  "Median latency (s)" = list("median_latency_ms", 0.001, "time"),
  "Larger on smaller, per trial" = list("violations_larger_on_smaller", 1, "count"),
  "Covered disk, per trial" = list("violations_covered_disk", 1, "count"),
  "Points per trial" = list("points", 1, "signed"),
  "Time to resume (s)" = list("resumption_ms", 0.001, "time"),
  "Ordinary think time (s)" = list("free_think_ms", 0.001, "time", "moves.csv"),
  "Probes hit (%)" = list("is_hit", 100, "percentage", "probes.csv"),
  "Latency of hits (s)" = list("hit_ms", 0.001, "time", "probes.csv"),
  "False alarms per trial" = list("probe_false_alarms", 1, "count"),
  "Correct answers (%)" = list("count_correct", 100, "percentage"),
  "Time to answer (s)" = list("count_ms", 0.001, "time")
)

# Returns the rows of these trials that have a value for the measure, with that value in the column `value`.
with_values <- function(trials, title) {
  measure <- MEASURES[[title]]
  if (length(measure) == 4) {
    trials <- merge(read(measure[[4]]), trials[c("session_id", "trial")])
    if (measure[[4]] == "probes.csv") {
      trials <- subset(trials, whole_window == 1)
      trials$is_hit <- trials$outcome == "hit"
      trials$hit_ms <- ifelse(trials$is_hit, trials$latency_ms, NA)
    }
  }
  trials$value <- trials[[measure[[1]]]] * measure[[2]]
  trials[!is.na(trials$value), ]
}

own_means <- function(rows) tapply(rows$value, rows$participant_id, mean)

mean_with_interval <- function(own, kind) {
  n <- length(own)
  if (n < 3) return(if (n > 0) mean(own))
  m <- mean(own)
  se <- sd(own) / sqrt(n)
  t <- qt(0.975, n - 1)
  roots <- function(coefficients) sort(Re(polyroot(coefficients)))
  if (kind == "percentage") {
    k <- t^2 * if (se > 1e-9) se^2 / (m * (100 - m)) else 1 / n
    return(c(m, roots(c(m^2, -2 * m - 100 * k, 1 + k))))
  }
  if (se <= 1e-9) return(m)
  c(m, switch(kind,
    count = roots(c(m^2, -2 * m - t^2 * se^2 / m, 1)),
    time = exp(log(m) + c(-t, t) * se / m),
    signed = t.test(own)$conf.int
  ))
}

check_means <- function(trials) {
  function(row) {
    chosen <- rows_for(row, trials)
    expect(row$Participants, length(unique(chosen$participant_id)))
    expect(row$Trials, nrow(chosen))
    for (title in tail(names(row), -match("Trials", names(row)))) {
      expect(row[[title]], mean_with_interval(own_means(with_values(chosen, title)), MEASURES[[title]][[3]]))
    }
  }
}

# ---- Who was run, and what they answered

check_enrolment <- function(row) {
  own <- rows_for(row, everyone)
  kept <- own$excluded == 0
  expect(row$Enrolled, length(unique(own$participant_id)))
  expect(row$Sessions, nrow(own))
  expect(row$Completed, sum(kept & own$status == "completed"))
  expect(row$`Not completed`, sum(kept & own$status != "completed"))
  expect(row$Excluded, sum(!kept))
}

check_answers <- function(table) {
  function(row) {
    chosen <- rows_for(row, table)
    chosen$value <- chosen[[row[[1]]]]
    chosen <- chosen[!is.na(chosen$value), ]
    if (!is.null(row$Field)) chosen <- chosen[!duplicated(chosen$participant_id), ]
    expect(row$Participants, length(unique(chosen$participant_id)))
    expect_share <- function(cell, is_so) expect(cell, c(sum(is_so), 100 * mean(is_so)), 10 * ROUNDING)
    if (grepl("typed answer", row$Answers)) {
      expect(row$Answers, nrow(chosen))
    } else if (startsWith(row$Answers, "ticked")) {
      expect_share(row$Answers, chosen$value == 1)
    } else if (is.character(chosen$value)) {
      shares <- strsplit(strsplit(row$Answers, "; ")[[1]], ": ")
      stopifnot(chosen$value %in% sapply(shares, head, 1))
      for (share in shares) expect_share(share[2], chosen$value == share[1])
    } else {
      own <- own_means(chosen)
      expect(row$Answers, c(mean_with_interval(own, "signed"), sd(own), range(own)))
    }
  }
}

# ---- Reliability

first_tries <- function(row) {
  trials <- if (MEASURES[[row$Score]][[1]] %in% c("count_correct", "count_ms")) counted else played
  rows_for(row, trials[trials$try_number == 1, ])
}

# Returns a matrix with a row for each participant and a column for each problem, and NA where a score is missing.
score_matrix <- function(row) {
  trials <- first_tries(row[c("Block", "Visit", intersect("Group", names(row)), "Score")])
  trials$participant_id <- factor(trials$participant_id)
  trials$problem <- factor(trials$problem)
  with(with_values(trials, row$Score), tapply(value, list(participant_id, problem), mean))
}

varies <- function(values) isTRUE(var(values) > 1e-12)

orders <- function(count) {
  all <- as.matrix(expand.grid(rep(list(seq_len(count)), count)))
  all[apply(all, 1, anyDuplicated) == 0, ]
}

split_half <- function(scores) {
  scores <- scores[rowSums(!is.na(scores)) > 1, , drop = FALSE]
  if (nrow(scores) < 5) return(NULL)
  correlations <- apply(orders(ncol(scores)), 1, function(order) {
    halves <- apply(scores[, order], 1, function(own) {
      own <- own[!is.na(own)]
      first <- seq_len(length(own) %/% 2)
      c(mean(own[first]), mean(own[-first]))
    })
    if (varies(halves[1, ]) && varies(halves[2, ])) cor(halves[1, ], halves[2, ]) else NA
  })
  if (mean(is.na(correlations)) > 0.5) return(NULL)
  r <- mean(correlations, na.rm = TRUE)
  r <- c(r, psych::r.con(r, nrow(scores)))
  c(2 * r / (1 + abs(r)), nrow(scores))
}

alpha <- function(scores) {
  complete <- na.omit(scores)
  if (nrow(complete) < max(5, nrow(scores) / 2) || ncol(scores) < 2 || !varies(rowSums(complete))) return(NULL)
  # psych leaves out a problem on which everybody has the same score, which changes only the factor k / (k - 1).
  varying <- complete[, apply(complete, 2, varies), drop = FALSE]
  k <- c(ncol(varying), ncol(complete))
  value <- 0
  if (k[1] > 1) {
    capture.output(of_varying <- suppressMessages(suppressWarnings(psych::alpha(varying))))
    value <- of_varying$total$raw_alpha * (k[1] - 1) / k[1] * k[2] / (k[2] - 1)
  }
  feldt <- psych::alpha.ci(value, nrow(complete), k[2], digits = 6)
  c(value, feldt$lower.ci, feldt$upper.ci, nrow(complete))
}

check_consistency <- function(row) {
  scores <- score_matrix(row)
  expect(row$`Split-half`, split_half(scores), CHANCE)
  expect(row$Alpha, alpha(scores))
}

check_item <- function(row) {
  chosen <- with_values(first_tries(row), row$Score)
  expect(row$Participants, nrow(chosen))
  expect(row$`Pass rate (%)`, mean_with_interval(own_means(chosen), "percentage"))
  scores <- score_matrix(row)
  is_own <- colnames(scores) == chosen$problem[1]
  pairs <- na.omit(cbind(scores[, is_own], rowMeans(scores[, !is_own, drop = FALSE], na.rm = TRUE)))
  expected <- if (nrow(pairs) >= 5 && varies(pairs[, 1]) && varies(pairs[, 2])) {
    test <- cor.test(pairs[, 1], pairs[, 2])
    c(test$estimate, test$conf.int, nrow(pairs))
  }
  expect(row$`Correlation with the other problems`, expected)
}

check_retest <- function(row) {
  visits <- strsplit(row$Visits, " and ")[[1]]
  chosen <- with_values(first_tries(row[c("Block", "Group", "Score")]), row$Score)
  means <- na.omit(with(chosen, tapply(value, list(participant_id, visit), mean))[, visits])
  expected <- function(type) {
    if (nrow(means) < 5 || !varies(rowSums(means))) return(NULL)
    icc <- suppressWarnings(psych::ICC(means, lmer = FALSE))$results
    c(unlist(icc[icc$type == type, c("ICC", "lower bound", "upper bound")]), nrow(means))
  }
  expect(row$`Agreement, ICC(A,1)`, expected("ICC2"))
  expect(row$`Consistency, ICC(C,1)`, expected("ICC3"))
}

checks <- list(
  enrolment = check_enrolment,
  sample = check_answers(sessions),
  answers = check_answers(sessions),
  "trial-answers" = check_answers(all_trials),
  "by-group" = check_means(played),
  "by-tag" = check_means(played),
  "by-problem" = check_means(played),
  violations = check_means(played),
  points = check_means(subset(all_trials, !is.na(points))),
  resumption = check_means(played),
  "second-task" = check_means(subset(played, !is.na(probe_hits))),
  counting = check_means(counted),
  consistency = check_consistency,
  retest = check_retest,
  items = check_item
)
for (class in names(checks)) each_row(class, checks[[class]])

# A table that is added to the report must be added here, unless it only lists what the logs hold.
classes <- sub('.*"(.*)"', "\\1", regmatches(page, gregexpr('<table class="[^"]*"', page))[[1]])
stopifnot(classes %in% c(names(checks), "losses", "quality", "wrong-moves", "sessions"))
cat(compared, "figures, all checked\n")
