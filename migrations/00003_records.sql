-- This file runs from schema3.go, which first fills the temporary tables job_facts
-- and case_facts with what SQL cannot work out.

-- +goose Up

ALTER TABLE jobs
    DROP COLUMN ran_ns,
    DROP COLUMN stalled_ns,
    DROP COLUMN clock_at,
    ADD COLUMN reuse      boolean NOT NULL DEFAULT false,
    ADD COLUMN started_at timestamptz NOT NULL DEFAULT now(), -- when it was submitted or last resumed
    ADD COLUMN ended_at   timestamptz; -- when it stopped or finished; null while it runs

-- A job is known to reuse only if a case shows it. It ran until at least the last time that it holds.
UPDATE jobs SET folded_name = facts.folded_name, started_at = created_at,
    reuse = EXISTS (SELECT FROM cases WHERE job_id = jobs.id AND strategy = 'reuse'),
    ended_at = CASE state
        WHEN 'finished' THEN finished_at
        WHEN 'stopped' THEN greatest(created_at, improved_at,
            (SELECT max(at) FROM history WHERE job_id = jobs.id), (SELECT max(tried_at) FROM cases WHERE job_id = jobs.id))
    END
FROM job_facts facts WHERE facts.id = jobs.id;

ALTER TABLE jobs ALTER COLUMN folded_name SET NOT NULL;
CREATE INDEX jobs_by_end ON jobs (ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX jobs_to_begin ON jobs (nullif(time_limit_ns, 0), id) WHERE state = 'running' AND began_ns IS NULL;

DROP INDEX cases_by_worst, cases_to_search, cases_to_reuse, cases_to_visit;
ALTER TABLE cases RENAME COLUMN turn TO place;
ALTER TABLE cases
    DROP COLUMN worst_first,
    ADD COLUMN file text NOT NULL DEFAULT '', -- within the test set
    ADD COLUMN size integer NOT NULL DEFAULT 0; -- the cards in both decks

UPDATE cases SET folded_name = facts.folded_name, file = facts.file, size = facts.size,
    found_by = coalesce(nullif(found_by, ''), strategy) -- it is '' only while the case is unsolved
FROM case_facts facts WHERE facts.job_id = cases.job_id AND facts.number = cases.number;

ALTER TABLE cases ALTER COLUMN folded_name SET NOT NULL;

-- Ascending, the expression gives the unsolved cases and then the longest. The conditions
-- "< 0" and ">= 0" hold for every row, and keep their indexes from other queries.
CREATE INDEX cases_by_worst ON cases (job_id, coalesce(-nullif(length, 0), -2147483647), number)
    WHERE coalesce(-nullif(length, 0), -2147483647) < 0;
CREATE INDEX cases_to_search ON cases (job_id, coalesce(-nullif(length, 0), -2147483647), tried_at, number)
    WHERE length <> lower_bound;
CREATE INDEX cases_to_visit ON cases (job_id, place, number) WHERE length <> lower_bound AND place >= 0;

-- The shortest known game of each deal, and its best proven bound. No case has a shorter game.
CREATE TABLE records (
    -- In a record that this migration makes, set_by is null and set_at is only the
    -- time of the migration, since who set it and when is not known.
    set_at      timestamptz NOT NULL,
    length      integer NOT NULL CHECK (length = 0 OR length >= lower_bound), -- 0 if there is only a bound
    lower_bound integer NOT NULL CHECK (lower_bound > 0),
    digest      bytea PRIMARY KEY, -- as in cases
    found_by    text NOT NULL,
    set_by      text,
    moves       bytea NOT NULL CHECK (octet_length(moves) = (length + 7) / 8)
) WITH (autovacuum_vacuum_scale_factor = 0.02);

ALTER TABLE records ALTER COLUMN moves SET STORAGE EXTERNAL;

-- Among equal games, a search's own has the credit before a copy, and then the oldest job's.
INSERT INTO records (set_at, length, lower_bound, digest, found_by, moves)
SELECT now(), length, greatest(1, (SELECT max(bound) FROM unnest(bounds) bound WHERE bound <= length OR length = 0)), digest, found_by, moves
FROM (
    SELECT digest, array_agg(DISTINCT lower_bound) AS bounds FROM cases GROUP BY digest HAVING max(length) > 0 OR max(attempts) > 0
) deal JOIN (
    SELECT DISTINCT ON (digest) digest, job_id, number FROM cases
    ORDER BY digest, length = 0, length, found_by = 'reuse', strategy IN ('import', 'reuse'), job_id
) best USING (digest) JOIN cases USING (digest, job_id, number);

-- The work clock: the time for which there has been a worker, as it stood at set_at. It has one row.
CREATE TABLE schedule_clock (
    only_row   boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    elapsed_ns bigint NOT NULL,
    set_at     timestamptz NOT NULL
);
INSERT INTO schedule_clock SELECT * FROM work_clock;
DROP TABLE work_clock;

-- A process of schema 2 that is still running would store games without their records.
-- It reads work_clock whenever it changes a job, and leaves out seen_at whenever it
-- lists itself among the workers. Both now fail, with an error that quotes the reason.
CREATE VIEW work_clock AS SELECT now() AS set_at,
    concat('a newer warpath has upgraded this database; stop this process and upgrade it')::bigint AS elapsed_ns;
ALTER TABLE workers ALTER COLUMN seen_at SET DEFAULT
    concat('a newer warpath has upgraded this database; stop this process and upgrade it')::timestamptz;

-- Slices now have a queue of their own. A new database has no River tables yet.
DO $$ BEGIN
    IF to_regclass('river_job') IS NOT NULL THEN
        DELETE FROM river_job WHERE kind = 'slice' AND queue = 'default';
    END IF;
END $$;
