# Compares every figure in report.html and sheet.html with the figure that R computes from the export in csv/, and
# so too the optimal share and the medians in summary.csv and wide.csv. The export in all/ also has the excluded sessions.
read_page <- function(name) paste(readLines(name, encoding = "UTF-8", warn = FALSE), collapse = "")
page <- read_page("report.html")
read <- function(name) {
  read.csv(file.path("csv", name), fileEncoding = "UTF-8-BOM", na.strings = "", colClasses = c(participant_id = "character"))
}
sessions <- read("summary.csv")
everyone <- read("../all/summary.csv")
all_trials <- subset(read("trials.csv"), practice == 0)
played <- subset(all_trials, !is.na(solved))
counted <- subset(all_trials, !is.na(count_correct))

# A problem's first try stands for all its tries, of which the best counts.
best_try <- function(column) {
  best <- ave(played[[column]], played$session_id, played$block, played$problem, FUN = max)
  ifelse(played$try_number == 1, best, NA)
}
played$problem_solved <- best_try("solved")
played$problem_optimal <- best_try("optimal")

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

without_tags <- function(html) gsub("<[^>]*>", "", gsub("<svg.*?</svg>", "", html, perl = TRUE))

# Calls `check` with each row of every table of a class, as a list by the titles of its columns.
each_row <- function(class, check, html = page) {
  tables <- regmatches(html, gregexpr(sprintf('<table class="%s">.*?</table>', class), html, perl = TRUE))[[1]]
  stopifnot(length(tables) > 0)
  for (table in tables) {
    rows <- within_tags(table, "tr")
    stopifnot(length(rows) > 1)
    for (row in rows[-1]) check(as.list(setNames(without_tags(within_tags(row, "td")), within_tags(rows[1], "th"))))
  }
}

# Checks the numbers in one cell of the report. A cell whose figure is left out has none.
expect <- function(cell, expected, tolerance = ROUNDING) {
  shown <- as.numeric(regmatches(cell, gregexpr("-?[0-9]+([.][0-9]+)?", cell))[[1]])
  if (length(shown) != length(expected) || any(abs(shown - expected) > tolerance)) {
    stop("the report has `", cell, "`, and R has ", toString(round(expected, 4)))
  }
  compared <<- compared + length(shown)
}

# Returns the rows of an exported table that belong to the visit, block and group of one row of the report.
rows_for <- function(row, table) {
  is_set <- function(title, whole = "") !is.null(row[[title]]) && !row[[title]] %in% c("", whole)
  if (is_set("Visit")) table <- table[table$visit == row[["Visit"]], ]
  if (is_set("Block", "all blocks")) table <- table[table$block == row$Block, ]
  if (is_set("Group", "all groups")) table <- table[table$group == row[["Group"]], ]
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
  "Solved (%)" = list("problem_solved", 100, "percentage"),
  "Solved in the fewest moves (%)" = list("problem_optimal", 100, "percentage"),
  "Excess moves per trial" = list("excess_moves", 1, "count"),
  "Planning time (s)" = list("free_first_move_ms", 0.001, "time"),
  "Time per move (s)" = list("free_latency_ms", 0.001, "time", "moves.csv"),
  "Violations per trial" = list("violations", 1, "count"),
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

WITHIN_TRIALS <- sapply(c("moves.csv", "probes.csv"), read, simplify = FALSE)

# Returns the rows of these trials that have a value for the measure, with that value in the column `value`.
with_values <- function(trials, title) {
  measure <- MEASURES[[title]]
  if (length(measure) == 4) {
    trials <- subset(WITHIN_TRIALS[[measure[[4]]]], paste(session_id, trial) %in% paste(trials$session_id, trials$trial))
    if (measure[[4]] == "probes.csv") {
      trials <- subset(trials, whole_window == 1)
      trials$is_hit <- trials$outcome == "hit"
      trials$hit_ms <- ifelse(trials$is_hit, trials$latency_ms, NA)
    }
  }
  trials$value <- trials[[measure[[1]]]] * measure[[2]]
  trials[!is.na(trials$value), ]
}

is_time <- function(title) MEASURES[[title]][[3]] == "time"

own_means <- function(rows) tapply(rows$value, rows$participant_id, mean)

# Returns each participant's score: the median of a time, and the mean of anything else.
own_scores <- function(trials, title) {
  rows <- with_values(trials, title)
  c(tapply(rows$value, rows$participant_id, if (is_time(title)) median else mean))
}

# Returns who has fewer than three values, if the measure is a time, and whether they are most of the participants.
few_times <- function(trials, title) {
  counts <- table(with_values(trials, title)$participant_id)
  is_few <- is_time(title) & counts < 3
  list(ids = names(counts)[is_few], are_most = sum(is_few) > sum(!is_few))
}

# Returns the share that is trimmed from each end of the means within these sets of trials.
trim_for <- function(sets, title) if (any(sapply(sets, function(trials) few_times(trials, title)$are_most))) 0.2 else 0

# Leaves out anybody whose median of few times is longer than every steadier one, unless the means are trimmed.
usable <- function(trials, title) {
  few <- few_times(trials, title)
  if (few$are_most || length(few$ids) == 0) return(trials)
  own <- own_scores(trials, title)
  longest <- max(own[!names(own) %in% few$ids])
  trials[!trials$participant_id %in% names(own)[own > longest], ]
}

winsorised <- function(values, trim) {
  cut <- floor(trim * length(values))
  pmin(pmax(values, sort(values)[cut + 1]), sort(values, decreasing = TRUE)[cut + 1])
}

# Returns a trimmed mean with Yuen's squared standard error, its degrees of freedom, and the variance for an effect size.
yuen <- function(estimate, winsorised, trim) {
  n <- length(winsorised)
  kept <- n - 2 * floor(trim * n)
  list(
    mean = estimate, n = n, freedom = kept - 1, error = (n - 1) * var(winsorised) / (kept * (kept - 1)),
    variance = var(winsorised) / if (kept < n) 0.642^2 else 1
  )
}
of_scores <- function(own, trim) yuen(mean(own, trim = trim), winsorised(own, trim), trim)
of_changes <- function(first, second, trim) {
  yuen(mean(second, trim = trim) - mean(first, trim = trim), winsorised(second, trim) - winsorised(first, trim), trim)
}

mean_with_interval <- function(own, kind, trim = 0) {
  n <- length(own)
  if (n < 3) return(if (n > 0) mean(own))
  m <- mean(own, trim = trim)
  se <- sqrt(of_scores(own, trim)$error)
  t <- qt(0.975, of_scores(own, trim)$freedom)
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
      of_all_groups <- rows_for(row[names(row) != "Group"], trials)
      own <- own_scores(rows_for(row, usable(of_all_groups, title)), title)
      expect(row[[title]], mean_with_interval(own, MEASURES[[title]][[3]], trim_for(list(of_all_groups), title)))
    }
  }
}

# ---- Differences
#
# Each function here returns a difference, its interval, the second and the first mean, the effect size and n. Where
# nothing is trimmed, the interval comes from t.test.

varies <- function(values) isTRUE(var(values) > 1e-12)

welch <- function(first, second, interval = NULL) {
  difference <- second$mean - first$mean
  if (first$variance + second$variance <= 1e-12) return(c(difference, second$mean, first$mean, second$n, first$n))
  error <- first$error + second$error
  freedom <- error^2 / (first$error^2 / first$freedom + second$error^2 / second$freedom)
  if (is.null(interval)) interval <- difference + qt(c(0.025, 0.975), freedom) * sqrt(error)
  pooled <- first$n + second$n - 2
  d <- difference / sqrt(((first$n - 1) * first$variance + (second$n - 1) * second$variance) / pooled)
  g <- d * gamma(pooled / 2) / (sqrt(pooled / 2) * gamma((pooled - 1) / 2))
  c(difference, interval, second$mean, first$mean, g, second$n, first$n)
}

between_groups <- function(trials, groups, title) {
  trim <- trim_for(list(trials), title)
  own <- lapply(groups, function(name) own_scores(subset(usable(trials, title), group == name), title))
  if (min(lengths(own)) < 3) return(NULL)
  welch(of_scores(own[[1]], trim), of_scores(own[[2]], trim), if (trim == 0) t.test(own[[2]], own[[1]])$conf.int)
}

# Returns the scores in both sets of trials, of the participants in these groups who have both.
paired_scores <- function(sides, groups, title) {
  own <- lapply(sides, function(trials) own_scores(subset(usable(trials, title), group %in% groups), title))
  lapply(own, `[`, intersect(names(own[[1]]), names(own[[2]])))
}

within_people <- function(sides, groups, title) {
  trim <- trim_for(sides, title)
  own <- paired_scores(sides, groups, title)
  if (length(own[[1]]) < 3) return(NULL)
  change <- of_changes(own[[1]], own[[2]], trim)
  means <- sapply(rev(own), mean, trim = trim)
  if (change$variance <= 1e-12) return(c(change$mean, means, change$n))
  interval <- change$mean + qt(c(0.025, 0.975), change$freedom) * sqrt(change$error)
  if (trim == 0) interval <- t.test(own[[2]], own[[1]], paired = TRUE)$conf.int
  c(change$mean, interval, means, change$mean / sqrt(change$variance), change$n)
}

between_changes <- function(sides, groups, title) {
  trim <- trim_for(sides, title)
  own <- lapply(groups, function(name) paired_scores(sides, name, title))
  gains <- lapply(own, function(pair) pair[[2]] - pair[[1]])
  if (min(lengths(gains)) < 3) return(NULL)
  changes <- lapply(own, function(pair) of_changes(pair[[1]], pair[[2]], trim))
  welch(changes[[1]], changes[[2]], if (trim == 0) t.test(gains[[2]], gains[[1]])$conf.int)
}

# Returns the first and the second name of a subtraction, such as "b minus a".
names_in <- function(subtraction) rev(strsplit(subtraction, " minus ")[[1]])

sides_of <- function(change, trials) {
  side <- function(name) {
    if (startsWith(name, "visit ")) return(rows_for(list(Visit = sub("visit ", "", name)), trials))
    rows_for(if (grepl(" = ", name)) list(Tag = name) else list(Block = name), trials)
  }
  lapply(names_in(change), side)
}

check_differences <- function(compute) {
  function(row) {
    titles <- intersect(names(row), names(MEASURES))
    trials <- rows_for(row[c("Block", "Visit")], if ("Correct answers (%)" %in% titles) counted else played)
    for (title in titles) expect(row[[title]], compute(row, trials, title))
  }
}

GROUPS <- sort(unique(played$group))
check_groups <- check_differences(function(row, trials, title) between_groups(trials, names_in(row$Groups), title))
check_within <- check_differences(function(row, trials, title) {
  within_people(sides_of(row$Change, trials), if (row$Group == "all groups") GROUPS else row$Group, title)
})
check_changes <- check_differences(function(row, trials, title) {
  between_changes(sides_of(row$Change, trials), names_in(row$Groups), title)
})

# ---- The main results

# The first paragraph is about everybody. Each of the others states the clearest of some differences in the optimal
# share, from its higher side, and then the clearest in each other measure if its interval excludes zero.
check_main_results <- function() {
  paragraphs <- without_tags(within_tags(sub('.*<div class="findings">(.*?)</div>.*', "\\1", page, perl = TRUE), "p"))
  titles <- c("Solved in the fewest moves (%)", "Planning time (s)", "Solved (%)")
  overall <- function(title, trials = played) mean(own_scores(usable(trials, title), title))
  people <- length(unique(played$participant_id))
  expect(paragraphs[1], c(people, sapply(titles[c(1, 3, 2)], overall), people, overall("Correct answers (%)", counted)), 10 * ROUNDING)

  latest <- played[played$visit == 2, ]
  visits <- list(sides_of("visit 2 minus visit 1", played))
  conditions <- lapply(c("busy minus plain", "kind = tower minus kind = flat"), sides_of, latest)
  questions <- list(
    list(between_groups, list(latest)),
    list(between_changes, visits), list(within_people, visits),
    list(between_changes, conditions), list(within_people, conditions)
  )
  clarity <- function(x) 2 * abs(x[1]) / (x[3] - x[2])
  as_stated <- function(x) if (x[1] >= 0) c(x[4:5], x[1:3], x[-(1:5)]) else c(x[5:4], -x[c(1, 3, 2, 6)], rev(x[-(1:6)]))
  stopifnot(length(paragraphs) == 1 + length(questions))
  for (index in seq_along(questions)) {
    expected <- numeric()
    for (title in titles) {
      differences <- lapply(questions[[index]][[2]], questions[[index]][[1]], GROUPS, title)
      clearest <- differences[[which.max(sapply(differences, clarity))]]
      if (title == titles[1] || clarity(clearest) > 1) {
        expected <- c(expected, as_stated(clearest), if (length(differences) > 1) length(differences))
      }
    }
    expect(gsub("visit [0-9]|95% CI", "", paragraphs[index + 1]), expected, 10 * ROUNDING)
  }
}

# ---- The summary, the wide table and one person's sheet

SUMMARY_COLUMNS <- list(
  optimal_share = list("Solved in the fewest moves (%)", 0.01),
  median_free_first_move_ms = list("Planning time (s)", 1000),
  median_latency_ms = list("Time per move (s)", 1000)
)

check_columns <- function(table, suffix, trials) {
  for (column in names(SUMMARY_COLUMNS)) {
    own <- own_scores(trials, SUMMARY_COLUMNS[[column]][[1]]) * SUMMARY_COLUMNS[[column]][[2]]
    written <- table[[paste0(column, suffix)]]
    stopifnot(sum(!is.na(written)) == length(own), abs(written[match(names(own), table$participant_id)] - own) < 0.001)
    compared <<- compared + length(own)
  }
}

check_tables <- function() {
  wide <- read("../wide/wide.csv")
  for (trials in split(played, played$visit)) {
    visit <- trials$visit[1]
    check_columns(sessions[sessions$visit == visit, ], "", trials)
    for (alike in split(trials, trials$minimum_moves)) check_columns(wide, sprintf("_min%d_v%d", alike$minimum_moves[1], visit), alike)
  }
}

check_sheet <- function() {
  sheet <- read_page("sheet.html")
  id <- sub(".*<h1>([^,]*),.*", "\\1", sheet)
  own <- sessions[sessions$participant_id == id, ]
  out_of <- function(count, total) cbind(count, total, 100 * count / total)
  totals <- list(
    "Solved in the fewest moves" = out_of(own$problems_optimal, own$problems),
    "Solved" = out_of(own$problems_solved, own$problems),
    "Moves" = own$moves, "Excess moves, in solved trials" = own$excess_moves, "Violations" = own$violations,
    "Median planning time" = own$median_free_first_move_ms / 1000, "Median time per move" = own$median_latency_ms / 1000,
    "Correct counts" = out_of(own$count_accuracy * own$count_trials, own$count_trials),
    "Median time to answer" = with(counted[counted$participant_id == id, ], tapply(count_ms, visit, median)) / 1000,
    "Points" = own$points
  )
  check_total <- function(row) {
    expected <- as.matrix(totals[[row$Totals]])
    for (visit in 1:2) expect(row[[visit + 1]], expected[visit, ], if (ncol(expected) == 3) 0.51 else ROUNDING)
  }
  each_row("totals", check_total, sheet)

  others <- subset(sessions, visit == 2 & status == "completed" & participant_id != id)
  check_place <- function(row) {
    trials <- if (row$Place %in% c("Correct answers (%)", "Time to answer (s)")) counted else played
    scores <- own_scores(trials[trials$visit == 2, ], row$Place)
    tolerance <- if (MEASURES[[row$Place]][[3]] == "percentage") 0.51 else ROUNDING
    expect(row$`Own score`, scores[id], tolerance)
    samples <- list(others, others[others$group == own$group[2], ])
    for (index in 1:2) {
      gaps <- na.omit(scores[samples[[index]]$participant_id]) - scores[id]
      place <- c(sum(gaps < -1e-9), sum(gaps > 1e-9), median(gaps) + scores[id])
      expect(row[[index + 2]], if (any(abs(gaps) > 1e-9)) place, tolerance)
    }
  }
  each_row("places", check_place, sheet)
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
  # Only the first try counts here, even if a later one was better.
  trials$problem_solved <- trials$solved
  trials$problem_optimal <- trials$optimal
  rows_for(row, trials[trials$try_number == 1, ])
}

# Returns a matrix with a row for each participant and a column for each problem, and NA where a score is missing.
score_matrix <- function(row) {
  trials <- first_tries(row[c("Block", "Visit", intersect("Group", names(row)), "Score")])
  rows <- with_values(trials, row$Score)
  tapply(rows$value, list(factor(rows$participant_id, unique(trials$participant_id)), factor(rows$problem, unique(trials$problem))), median)
}

orders <- function(count) {
  all <- as.matrix(expand.grid(rep(list(seq_len(count)), count)))
  all[apply(all, 1, anyDuplicated) == 0, ]
}

split_half <- function(scores, score_of) {
  scores <- scores[rowSums(!is.na(scores)) > 1, , drop = FALSE]
  if (nrow(scores) < 5) return(NULL)
  correlations <- apply(orders(ncol(scores)), 1, function(order) {
    halves <- apply(scores[, order], 1, function(own) {
      own <- own[!is.na(own)]
      first <- seq_len(length(own) %/% 2)
      c(score_of(own[first]), score_of(own[-first]))
    })
    if (varies(halves[1, ]) && varies(halves[2, ])) cor(halves[1, ], halves[2, ]) else NA
  })
  if (mean(is.na(correlations)) > 0.5) return(NULL)
  r <- mean(correlations, na.rm = TRUE)
  r <- c(r, psych::r.con(r, nrow(scores)))
  c(2 * r / (1 + abs(r)), nrow(scores))
}

alpha <- function(scores, is_ranked) {
  complete <- na.omit(scores)
  if (is_ranked) complete <- apply(complete, 2, rank)
  if (nrow(complete) < max(5, nrow(scores) / 2) || ncol(scores) < 2 || !varies(rowSums(complete))) return(NULL)
  # psych leaves out a problem on which everybody has the same score, which changes only the factor k / (k - 1).
  varying <- complete[, apply(complete, 2, varies), drop = FALSE]
  k <- c(ncol(varying), ncol(complete))
  value <- 0
  if (k[1] > 1) {
    # psych gets the covariances, because it fails to tabulate some raw scores with many different values.
    capture.output(of_varying <- suppressMessages(suppressWarnings(psych::alpha(cov(varying)))))
    value <- of_varying$total$raw_alpha * (k[1] - 1) / k[1] * k[2] / (k[2] - 1)
  }
  feldt <- psych::alpha.ci(value, nrow(complete), k[2], digits = 6)
  c(value, feldt$lower.ci, feldt$upper.ci, nrow(complete))
}

check_consistency <- function(row) {
  scores <- score_matrix(row)
  expect(row$`Split-half`, split_half(scores, if (is_time(row$Score)) function(times) log(median(times)) else mean), CHANCE)
  expect(row$Alpha, alpha(scores, is_time(row$Score)))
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
  trials <- first_tries(row[c("Block", "Score")])
  sides <- lapply(visits, function(number) trials[trials$visit == number, ])
  means <- do.call(cbind, paired_scores(sides, if (row$Group == "all groups") GROUPS else row$Group, row$Score))
  if (is_time(row$Score)) means <- log(means)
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
  "between-groups" = check_groups,
  "within-people" = check_within,
  "between-changes" = check_changes,
  "by-minimum" = check_means(played),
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
check_main_results()
check_tables()
check_sheet()

# A table that is added to the report must be added here, unless it only lists what the logs hold.
classes <- sub('.*"(.*)"', "\\1", regmatches(page, gregexpr('<table class="[^"]*"', page))[[1]])
stopifnot(classes %in% c(names(checks), "losses", "quality", "wrong-moves", "sessions"))
cat(compared, "figures, all checked\n")
