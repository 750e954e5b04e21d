-- +goose Up

-- Every new column has a default, so that processes of schema 1 can go on
-- until they are replaced.
ALTER TABLE jobs
    ADD COLUMN objective text NOT NULL DEFAULT 'worst' CHECK (objective IN ('worst', 'total', 'proofs')),
    ADD COLUMN priority  integer NOT NULL DEFAULT 10 CHECK (priority > 0),
    ADD COLUMN owner     text NOT NULL DEFAULT '',
    ADD COLUMN suits     text NOT NULL DEFAULT '',
    ALTER COLUMN target TYPE bigint,

    -- Seconds of search divided by the priority. The job with the least is next.
    ADD COLUMN virtual_time double precision NOT NULL DEFAULT 0,

    -- Readings of work_clock. They take the place of ran_ns, stalled_ns and clock_at.
    ADD COLUMN began_ns    bigint, -- null until a worker begins
    ADD COLUMN improved_ns bigint NOT NULL DEFAULT 0;

UPDATE jobs SET began_ns = -ran_ns, improved_ns = -stalled_ns WHERE clock_at IS NOT NULL;

ALTER TABLE cases
    ADD COLUMN found_by   text NOT NULL DEFAULT '', -- '' where it is the same as strategy
    ADD COLUMN effort     bigint NOT NULL DEFAULT 0, -- spent on it, in states of the sweep
    ADD COLUMN turn       double precision NOT NULL DEFAULT 0, -- its place in the queue for visits
    ADD COLUMN claimed_at timestamptz; -- set while a worker visits it

-- The name as a search compares it. It is null in the rows of schema 1.
ALTER TABLE jobs  ADD COLUMN folded_name text;
ALTER TABLE cases ADD COLUMN folded_name text;

-- No turn is negative: as with cases_by_worst, that keeps the index from other queries.
CREATE INDEX cases_to_visit ON cases (job_id, turn, number) WHERE length <> lower_bound AND turn >= 0;

-- A reused game was first found by the oldest job that has it from elsewhere.
UPDATE cases SET found_by = coalesce((
    SELECT origin.strategy FROM cases origin
    WHERE origin.digest = cases.digest AND origin.length = cases.length AND origin.length > 0
        AND origin.moves = cases.moves AND origin.strategy <> 'reuse'
    ORDER BY origin.job_id LIMIT 1), '')
WHERE strategy = 'reuse';

ALTER TABLE history
    ADD COLUMN optimal integer; -- null in the points of schema 1

-- The time for which there has been a worker, as it stood at set_at. It has one row.
CREATE TABLE work_clock (
    only_row   boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    elapsed_ns bigint NOT NULL,
    set_at     timestamptz NOT NULL
);
INSERT INTO work_clock (elapsed_ns, set_at) VALUES (0, 'epoch');

-- The processes that search. Each renews its row every few seconds.
CREATE TABLE workers (
    id         uuid PRIMARY KEY,
    host       text NOT NULL,
    version    text NOT NULL,
    kernel     text NOT NULL,
    slots      integer NOT NULL,
    started_at timestamptz NOT NULL DEFAULT now(),
    seen_at    timestamptz NOT NULL DEFAULT now()
);
