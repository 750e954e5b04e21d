openapi: 3.0.3
info:
  title: Warpath
  version: "1"
  description: |
    Warpath finds short games of the card game War. Post a test set as a job, watch its worst
    length fall, and fetch the best solutions at any time.

    Cases are numbered from 1. A value that is not known yet is `null`. An unknown query parameter
    or JSON field is refused by name. Every error is a problem document (RFC 9457), and a refused
    request changes nothing. Request bodies may be compressed with gzip, and large replies are
    compressed for clients that accept it. Every reply has the header `Warpath-Api: 1`, by which a
    client can tell it from a proxy's or a sign-in page's.

    A download is streamed, and shows the job at one moment. Over HTTP/1.0, where a broken connection
    looks like the end of a reply, it always has a `Content-Length` and is not compressed.

    An operation's `x-role` is the least role that may call it. A user with the role `write` may
    change only the jobs that it owns, but may import into any.
servers:
  - url: .
    description: The folder that this contract was served from, with any prefix that a proxy adds.
security:
  - token: []
  - {}
tags:
  - name: jobs
    description: Test sets that are being optimised.
  - name: results
    description: A job's cases, solutions and progress.
  - name: records
    description: The shortest known game of each deal, which outlives every job.
  - name: files
    description: Test sets that are read and not stored.
  - name: games
    description: Games with no choices.
  - name: service
    description: The service itself.

paths:
  /v1/jobs:
    post:
      tags: [jobs]
      operationId: submitJob
      x-role: write
      summary: Submit a test set
      description: |
        The body is a test set in any layout or a zip of them, whatever its content type, or a form
        with one or more parts named `file`. Options are query parameters, form fields or fields of a
        JSON body. Where an option is given twice, the query wins over the form, and the form over the JSON.
      parameters:
        - name: name
          in: query
          description: Free text. The default is the name of the uploaded file, or of the folder that all the files are in.
          schema: {type: string, maxLength: 200}
          example: finals
        - $ref: "#/components/parameters/strategy"
        - $ref: "#/components/parameters/objective_option"
        - $ref: "#/components/parameters/priority"
        - $ref: "#/components/parameters/time_limit"
        - $ref: "#/components/parameters/stall_limit"
        - $ref: "#/components/parameters/target"
        - $ref: "#/components/parameters/reuse"
        - name: paused
          in: query
          description: Store the job as `stopped`, so that nothing is searched until it is resumed.
          schema: {type: boolean}
        - name: folder
          in: query
          description: |
            The name of the folder that the files came from. It is the job's default name, and the cases
            are named after their files even if there is only one. It cannot be a JSON field.
          schema: {type: string, maxLength: 200}
        - $ref: "#/components/parameters/layout_option"
        - $ref: "#/components/parameters/suits"
        - name: Content-Disposition
          in: header
          description: Gives the file's name, for a body that is not a form.
          schema: {type: string}
          example: attachment; filename=deals.txt
        - name: Idempotency-Key
          in: header
          description: |
            Makes the request safe to repeat. The same key with the same test set and options gives
            the same job; with others, or from another user, it is a 409. A key lasts as long as its job.
          schema: {type: string, minLength: 1, maxLength: 255}
          example: finals-take-1
      requestBody:
        $ref: "#/components/requestBodies/Upload"
      responses:
        "201":
          description: The job is stored.
          headers:
            Location:
              description: The job's path, after the prefix that a proxy names in `X-Forwarded-Prefix`.
              required: true
              schema: {type: string}
            Idempotent-Replayed:
              description: Present when an earlier request with the same key made the job.
              schema: {type: boolean}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Job"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/Busy"}
        default: {$ref: "#/components/responses/Error"}
    get:
      tags: [jobs]
      operationId: listJobs
      x-role: read
      summary: List jobs, newest first
      parameters:
        - name: state
          in: query
          description: List only the jobs in this state.
          schema: {$ref: "#/components/schemas/State"}
        - name: id_prefix
          in: query
          description: List only the jobs whose id starts with this.
          schema: {type: string}
          example: 019b5c1e
        - name: id_suffix
          in: query
          description: List only the jobs whose id ends with this. An id's short form is its last 8 digits.
          schema: {type: string}
          example: f0a2c377
        - name: name
          in: query
          description: List only the jobs with exactly this name.
          schema: {type: string}
        - $ref: "#/components/parameters/q"
        - name: owner
          in: query
          description: List only this user's jobs.
          schema: {type: string}
          example: ann
        - name: before
          in: query
          description: List only the jobs that were created before this time. A date alone means its start, in UTC.
          schema: {type: string, format: date-time}
          example: "2026-12-01T00:00:00Z"
        - name: limit
          in: query
          description: The most jobs on a page.
          schema: {type: integer, minimum: 1, maximum: 1000, default: 100}
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/offset"
      responses:
        "200":
          description: A page of jobs.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/JobPage"}
        "422": {$ref: "#/components/responses/Invalid"}
        default: {$ref: "#/components/responses/Error"}

  /v1/jobs/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [jobs]
      operationId: getJob
      x-role: read
      summary: Get a job
      description: Cheap enough to poll, however many cases the job has.
      responses:
        "200": {$ref: "#/components/responses/CurrentJob"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Error"}
    patch:
      tags: [jobs]
      operationId: editJob
      x-role: write
      summary: Change a job's name or priority
      description: |
        Works in any state of the job, and leaves its clocks alone. The options are query parameters,
        form fields or fields of a JSON body, and the query wins.
      parameters:
        - name: name
          in: query
          description: The new name.
          schema: {type: string, maxLength: 200}
          example: finals
        - $ref: "#/components/parameters/priority"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/JobEdit"}
      responses:
        "200": {$ref: "#/components/responses/CurrentJob"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [jobs]
      operationId: deleteJob
      x-role: write
      summary: Delete a job with its cases, solutions and history
      description: The records of its deals stay.
      responses:
        "204":
          description: The job is gone.
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Error"}

  /v1/jobs/{id}/stop:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      tags: [jobs]
      operationId: stopJob
      x-role: write
      summary: Stop work on a job
      description: The solutions are kept. A job that is not running stays as it is.
      responses:
        "200": {$ref: "#/components/responses/CurrentJob"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Error"}

  /v1/jobs/{id}/resume:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      tags: [jobs]
      operationId: resumeJob
      x-role: write
      summary: Go on with a job
      description: |
        Restarts the job's clocks. An option that is left out keeps its value, and `none` removes
        a limit. A new objective drops the old target. A time limit above the server's maximum is cut
        to that. A job that is optimal, or still meets its target, finishes again at once. On a running
        job it does nothing unless an option changes.
      parameters:
        - $ref: "#/components/parameters/strategy"
        - $ref: "#/components/parameters/objective_option"
        - $ref: "#/components/parameters/priority"
        - $ref: "#/components/parameters/time_limit"
        - $ref: "#/components/parameters/stall_limit"
        - $ref: "#/components/parameters/target"
        - $ref: "#/components/parameters/reuse"
      responses:
        "200": {$ref: "#/components/responses/CurrentJob"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        default: {$ref: "#/components/responses/Error"}

  /v1/jobs/{id}/cases:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [results]
      operationId: listCases
      x-role: read
      summary: List a job's cases, without decks and moves
      description: While the job runs, a case can move between pages in any order but `number`, and so come twice or not at all.
      parameters:
        - name: sort
          in: query
          schema: {$ref: "#/components/schemas/CaseOrder"}
        - $ref: "#/components/parameters/q"
        - name: format
          in: query
          description: |
            `csv` is a report of all the cases at once, and takes no `limit`, `cursor` or `offset`. The
            default is `json`, unless `Accept` asks for only `text/csv`.
          schema: {type: string, enum: [json, csv]}
        - name: limit
          in: query
          description: The most cases on a page of JSON, which has 100 if this is left out.
          schema: {type: integer, minimum: 1, maximum: 10000}
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/If-None-Match"
      responses:
        "200":
          description: A page of cases, or the report.
          headers:
            ETag:
              description: Changes whenever the report does. A page of JSON has none.
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CasePage"}
            text/csv:
              schema: {type: string}
              example: "number,name,cards,winner,length,lower_bound,optimal,found_by,attempts\n1,,6,a,3,3,true,exact,1\n"
        "304": {$ref: "#/components/responses/NotModified"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/Busy"}
        default: {$ref: "#/components/responses/Error"}

  /v1/jobs/{id}/cases/{number}:
    parameters:
      - $ref: "#/components/parameters/id"
      - name: number
        in: path
        required: true
        description: The case's place in the test set.
        schema: {type: integer, minimum: 1}
        example: 1
    get:
      tags: [results]
      operationId: getCase
      x-role: read
      summary: Get a case, with its decks and best moves
      parameters:
        - $ref: "#/components/parameters/zero_option"
      responses:
        "200":
          description: The case.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Case"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/Busy"}
        default: {$ref: "#/components/responses/Error"}

  /v1/jobs/{id}/deals:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [results]
      operationId: getDeals
      x-role: read
      summary: Download the test set
      parameters:
        - name: layout
          in: query
          description: |
            The layout to write; `csv` and `json` have the cases' names. The default is `lines`,
            unless `Accept` asks for only one of the other types.
          schema: {$ref: "#/components/schemas/Layout"}
        - $ref: "#/components/parameters/If-None-Match"
      responses:
        "200":
          description: The test set. In `lines` a case is two lines, deck A and then deck B.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            text/plain:
              schema: {type: string}
              example: "9 2 6 3 1\n5 8 4 7 10\n"
            application/json:
              schema: {$ref: "#/components/schemas/TestSet"}
            text/csv:
              schema: {type: string}
              example: "name,a,b\nfirst,9 2 6 3 1,5 8 4 7 10\n"
        "304": {$ref: "#/components/responses/NotModified"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/Busy"}
        default: {$ref: "#/components/responses/Error"}

  /v1/jobs/{id}/solutions:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/zero_option"
    get:
      tags: [results]
      operationId: getSolutions
      x-role: read
      summary: Download the best solutions, in case order
      description: |
        The reply is streamed. If the server fails part of the way, it breaks the connection, so
        that a client never takes a part for the whole.
      parameters:
        - $ref: "#/components/parameters/format_option"
        - $ref: "#/components/parameters/If-None-Match"
      responses:
        "200":
          description: The solutions.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Warpath-Beaten:
              description: The number of cases whose record is shorter than the job's own game, or that have only a record. `HEAD` and a 304 give it too.
              required: true
              schema: {type: integer}
          content:
            text/plain:
              schema: {type: string}
              example: "00000\n0\n"
            application/json:
              schema: {$ref: "#/components/schemas/SolutionList"}
            text/csv:
              schema: {type: string}
              example: "number,name,length,moves\n1,,5,00000\n2,,1,0\n"
        "304": {$ref: "#/components/responses/NotModified"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/Busy"}
        default: {$ref: "#/components/responses/Error"}
    put:
      tags: [results]
      operationId: importSolutions
      x-role: write
      summary: Import solutions, and keep those that are shorter
      description: |
        Works in any state of the job. JSON and CSV may hold any of the cases, by `number` or by `name`;
        in text a line of `-` skips its case. Every solution is replayed. If any is wrong the reply
        is a 422 whose `faults` lists the cases, and nothing is kept, unless `partial` is true.

        A zip, or a form with several parts named `file`, may hold a file for each of the job's files, or
        several files for the same cases. The shortest game of each case is kept, and offered to the records.
      parameters:
        - name: source
          in: query
          description: Where the solutions come from. It becomes the `found_by` of those that are kept, and cannot be a strategy's name.
          schema: {type: string, maxLength: 200, default: import}
          example: ann's solver
        - name: partial
          in: query
          description: Keep the right solutions even if some are wrong, and list those in the reply's `faults`. A file that cannot be read is still refused.
          schema: {type: boolean, default: false}
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string}
            example: "-\n0\n"
          application/json:
            schema: {$ref: "#/components/schemas/SolutionList"}
          text/csv:
            schema: {type: string}
            example: "number,moves\n2,0\n"
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: {type: array, minItems: 1, items: {type: string, format: binary}}
          "*/*":
            schema: {type: string, format: binary}
      responses:
        "200":
          description: What the import changed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ImportResult"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/Busy"}
        default: {$ref: "#/components/responses/Error"}

  /v1/jobs/{id}/records:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [records]
      operationId: getRecords
      x-role: read
      summary: Download the record of each of the job's deals, in case order
      description: The reply is streamed, as the solutions are, and any job with the same deals can import it.
      parameters:
        - $ref: "#/components/parameters/format_option"
        - $ref: "#/components/parameters/zero_option"
        - $ref: "#/components/parameters/If-None-Match"
      responses:
        "200":
          description: The records. JSON and CSV also say who set each, and when.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            text/plain:
              schema: {type: string}
              example: "00000\n0\n"
            application/json:
              schema: {$ref: "#/components/schemas/SolutionList"}
            text/csv:
              schema: {type: string}
        "304": {$ref: "#/components/responses/NotModified"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/Busy"}
        default: {$ref: "#/components/responses/Error"}

  /v1/records:
    delete:
      tags: [records]
      operationId: deleteRecords
      x-role: admin
      summary: Delete old records whose deals are in no job
      description: This is the only way to lose a record.
      parameters:
        - name: before
          in: query
          required: true
          description: Delete only the records that were set before this time. A date alone means its start, in UTC.
          schema: {type: string, format: date-time}
          example: "2026-12-01T00:00:00Z"
        - name: dry_run
          in: query
          description: Count the records, and delete none.
          schema: {type: boolean, default: false}
      responses:
        "200":
          description: How many records were deleted.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DeletedRecords"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        default: {$ref: "#/components/responses/Error"}

  /v1/jobs/{id}/history:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [results]
      operationId: getHistory
      x-role: read
      summary: Get the job's score over time
      responses:
        "200":
          description: The history, which ends at the current values.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/History"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Error"}

  /v1/jobs/{id}/events:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [results]
      operationId: watchJob
      x-role: read
      summary: Follow a job with server-sent events
      description: |
        Each event has no name, and its data is the job. The first comes at once, and another when
        the job has changed, at most four a second. A slow listener skips to the latest. Comment
        lines keep a quiet stream open, even while the database is away.

        The stream ends after an event whose `state` is not `running`. If it ends otherwise, the job
        was deleted or the server is stopping: ask again to learn which.

        Only that last event has an `id`. An `EventSource` sends it back when it reconnects, and gets a 204.
      parameters:
        - name: Last-Event-ID
          in: header
          description: The `id` of the event with which an earlier stream ended.
          schema: {type: string}
      responses:
        "204":
          description: The job is still as that event showed it, so there is nothing to follow.
        "200":
          description: The stream.
          content:
            text/event-stream:
              schema: {type: string}
              example: "data: {\"id\":\"019b5c1e-7a3f-7c21-9d40-5be1f0a2c377\",\"state\":\"running\",\"worst\":3912}\n\n"
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/Busy"}
        default: {$ref: "#/components/responses/Error"}

  /v1/check:
    post:
      tags: [files]
      operationId: checkTestSet
      x-role: read
      summary: Say how a test set is read
      description: The body is what a submission takes. Nothing is stored.
      parameters:
        - $ref: "#/components/parameters/layout_option"
        - $ref: "#/components/parameters/suits"
      requestBody:
        $ref: "#/components/requestBodies/Upload"
      responses:
        "200":
          description: What was read.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CheckResult"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/Busy"}
        default: {$ref: "#/components/responses/Error"}

  /v1/play:
    post:
      tags: [games]
      operationId: play
      x-role: read
      summary: Play each deal by a fixed rule
      description: Nothing is stored. A game that passes the limits of work is `unknown`.
      parameters:
        - name: rule
          in: query
          schema: {$ref: "#/components/schemas/Rule"}
        - $ref: "#/components/parameters/layout_option"
        - $ref: "#/components/parameters/suits"
      requestBody:
        $ref: "#/components/requestBodies/Upload"
      responses:
        "200":
          description: How each game went, in case order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PlayResult"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/Busy"}
        default: {$ref: "#/components/responses/Error"}

  /v1/workers:
    get:
      tags: [service]
      operationId: listWorkers
      x-role: read
      summary: List the processes that search
      description: One that dies is gone from the list within 15 seconds.
      responses:
        "200":
          description: The workers, oldest first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WorkerList"}
        default: {$ref: "#/components/responses/Error"}

  /v1/user:
    get:
      tags: [service]
      operationId: getUser
      x-role: read
      summary: Say whose token the request has
      responses:
        "200":
          description: The user.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/User"}
        default: {$ref: "#/components/responses/Error"}

  /v1/limits:
    get:
      tags: [service]
      operationId: getLimits
      x-role: read
      summary: Get the limits that the server sets on jobs
      responses:
        "200":
          description: The limits.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Limits"}
        default: {$ref: "#/components/responses/Error"}

  /healthz:
    get:
      tags: [service]
      operationId: getHealth
      summary: Check that the process is alive
      security: []
      responses:
        "200": {$ref: "#/components/responses/Healthy"}
        default: {$ref: "#/components/responses/Error"}

  /readyz:
    get:
      tags: [service]
      operationId: getReadiness
      summary: Check that the database takes connections and writes
      security: []
      responses:
        "200": {$ref: "#/components/responses/Healthy"}
        default: {$ref: "#/components/responses/Error"}

  /metrics:
    get:
      tags: [service]
      operationId: getMetrics
      x-role: read
      summary: Get the metrics, for Prometheus
      responses:
        "200":
          description: The metrics.
          content:
            text/plain:
              schema: {type: string}
              example: "warpath_workers 2\n"
        default: {$ref: "#/components/responses/Error"}

  /openapi.yaml:
    get:
      tags: [service]
      operationId: getContract
      summary: Get this contract
      security: []
      responses:
        "200":
          description: The contract.
          content:
            application/yaml:
              schema: {type: object}
        default: {$ref: "#/components/responses/Error"}

  /:
    get:
      tags: [service]
      operationId: getPage
      summary: Get the page for browsers
      security: []
      responses:
        "200":
          description: The page.
          content:
            text/html:
              schema: {type: string}
        default: {$ref: "#/components/responses/Error"}

# No two components share a name, whatever their kind, since a generator may make a type of each.
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Needed when the server was started with a token or a users file.

  parameters:
    id:
      name: id
      in: path
      required: true
      description: The job's id.
      schema: {type: string, format: uuid}
      example: 019b5c1e-7a3f-7c21-9d40-5be1f0a2c377
    cursor:
      name: cursor
      in: query
      description: The `next_cursor` of the page before.
      schema: {type: string}
    offset:
      name: offset
      in: query
      description: The number of items to skip, in place of a `cursor`. With it, even as 0, the page has a `total`.
      schema: {type: integer, minimum: 0}
    strategy:
      name: strategy
      in: query
      description: |
        How to search: `auto` (a new job's default), `sweep`, `random`, `staged`, `pairing`,
        `lookahead`, `nested` or `exact`.
      schema: {type: string}
      example: auto
    objective_option:
      name: objective
      in: query
      description: What the search time goes to. A new job's default is `worst`.
      schema: {$ref: "#/components/schemas/Objective"}
    priority:
      name: priority
      in: query
      description: Running jobs share the search time in proportion to it. A new job's default is 10.
      schema: {type: integer, minimum: 1, maximum: 100}
    time_limit:
      name: time_limit
      in: query
      description: |
        Finish after running this long. A duration such as `90s`, `2 min` or `7d`, or `none`.
        The server may set a default and a maximum. A job's clocks start when work on it begins, and
        stand still while it is stopped or no worker is up.
      schema: {type: string}
      example: 10m
    stall_limit:
      name: stall_limit
      in: query
      description: |
        Finish when the objective has not improved for this long. A duration, or `none`.
        For `proofs`, any rise of a case's lower bound counts as improving.
      schema: {type: string}
      example: 90s
    target:
      name: target
      in: query
      description: |
        Finish when `worst` or `total` is at most this, or `optimal` at least this, as the objective
        is `worst`, `total` or `proofs`. A number, or `none`.
      schema: {type: string}
      example: "3800"
    reuse:
      name: reuse
      in: query
      description: |
        Take shorter games and higher bounds from the records: now, and within 10 seconds while the job runs.
        A new job's default is true for the strategy `auto`, and false for the others.
      schema: {type: boolean}
    layout_option:
      name: layout
      in: query
      description: The test set's layout. The default is to detect it. It cannot be a JSON field.
      schema: {$ref: "#/components/schemas/Layout"}
    suits:
      name: suits
      in: query
      description: |
        Read the cards as playing cards, such as `AS`, `10d` or `K♥`. The ace is high, and equal ranks
        go by these suits, lowest first.
      schema: {type: string}
      example: CDHS
    q:
      name: q
      in: query
      description: List only those whose name holds this text, in any letter case. No character is a wildcard.
      schema: {type: string, maxLength: 200}
      example: final
    format_option:
      name: format
      in: query
      description: |
        The default is `text`, unless `Accept` asks for only one of the other types. `text` is a
        409 while a case has no game.
      schema: {$ref: "#/components/schemas/Format"}
    zero_option:
      name: zero
      in: query
      schema: {$ref: "#/components/schemas/Zero"}
    If-None-Match:
      name: If-None-Match
      in: header
      description: The `ETag` of an earlier reply.
      schema: {type: string}

  headers:
    ETag:
      description: Changes whenever the content does.
      required: true
      schema: {type: string}
    Retry-After:
      description: The seconds to wait before trying again.
      schema: {type: integer}

  requestBodies:
    Upload:
      required: true
      description: At most 128 MiB in all, after decompression.
      content:
        text/plain:
          schema: {type: string}
          example: "9 2 6 3 1\n5 8 4 7 10\n"
        application/json:
          schema: {$ref: "#/components/schemas/TestSet"}
          examples:
            cases:
              value: {name: one, cases: [{a: [9, 2, 6, 3, 1], b: [5, 8, 4, 7, 10]}]}
            generate:
              value: {time_limit: 1m, generate: {cases: 1000, cards: 1000, seed: 1}}
        application/zip:
          schema: {type: string, format: binary}
        multipart/form-data:
          schema:
            type: object
            required: [file]
            description: Several files make one test set. Any other field is an option.
            properties:
              file: {type: array, minItems: 1, items: {type: string, format: binary}}
        "*/*":
          schema: {type: string, format: binary}

  responses:
    CurrentJob:
      description: The job.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Job"}
    Healthy:
      description: All is well.
      content:
        text/plain:
          schema: {type: string}
          example: "ok\n"
    NotModified:
      description: The content still has the `ETag` that the request gave.
      headers:
        ETag: {$ref: "#/components/headers/ETag"}
    Forbidden:
      description: The user's role does not allow this, or the job is another's.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    NotFound:
      description: There is no such job or case.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example: {type: "about:blank", title: Not Found, status: 404, detail: there is no such job}
    Conflict:
      description: The request does not fit what is stored.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    TooLarge:
      description: A size is past its limit.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Invalid:
      description: A deal, a solution or an option is invalid.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Busy:
      description: Too many requests of this kind are in progress.
      headers:
        Retry-After: {$ref: "#/components/headers/Retry-After"}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Error:
      description: |
        400 for a malformed request, 401 for a missing or wrong token, 403 for a request from
        another site, for a foreign host or from another account of the machine, 408 for a body that
        arrives too slowly, 415 for a content encoding other than gzip, 500 for a fault in the server,
        and 503 with `Retry-After` while the database is away, busy or short of space.
      headers:
        Retry-After: {$ref: "#/components/headers/Retry-After"}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}

  schemas:
    State:
      description: says whether a job is being worked on.
      type: string
      enum: [running, stopped, finished]
    Reason:
      description: says why a job finished.
      type: string
      enum: [time_limit, stall_limit, target, optimal]
    Objective:
      description: says what a job's search time goes to. That is the longest game, the sum of the lengths, or proofs.
      type: string
      enum: [worst, total, proofs]
    Role:
      description: says what a user may do. `read` may look, `write` may also submit, import and change its own jobs, and `admin` may do everything.
      type: string
      enum: [read, write, admin]
    Layout:
      description: is the shape of a test set file.
      type: string
      enum: [lines, counted, players, pairs, csv, json]
    Format:
      description: is the shape of a solutions file.
      type: string
      enum: [text, json, csv]
    Zero:
      description: says which card a move of 0 puts under the deck first.
      type: string
      enum: [high, low, a, b]
      default: high
    Side:
      description: names one of a deal's two decks.
      type: string
      enum: [a, b]
    CaseOrder:
      description: |
        is the order of a list of cases. `worst` puts the unsolved first, then the longest, and `best`
        is the reverse. `gap` puts the unsolved first, then those furthest above their lower bound.
        `attempts` puts the most searched first.
      type: string
      enum: [number, worst, best, gap, attempts]
      default: number
    Rule:
      description: is a way to play with no choices.
      type: string
      enum: [winner-first, loser-first, recursive]
      default: winner-first
    Outcome:
      description: says how a game with no choices went.
      type: string
      enum: [ended, endless, unknown]
    PlayLimit:
      description: names the limit that left a game `unknown`. It is on one deal's work, the whole request's, or the depth of sub-games.
      type: string
      enum: [work, total_work, depth]

    Job:
      description: is a test set that is being optimised.
      type: object
      required: [id, name, state, reason, strategy, cases, solved, optimal, worst, worst_case, mean, lower_bound,
        attempts, search_seconds, layout, time_limit, stall_limit, target, created_at, improved_at, finished_at,
        objective, total, priority, owner, suits, reuse, ended_at]
      properties:
        id: {x-order: 1, type: string, format: uuid, x-go-type: string}
        name: {x-order: 2, type: string, nullable: true}
        state: {x-order: 3, allOf: [$ref: "#/components/schemas/State"]}
        reason: {x-order: 4, type: string, nullable: true, enum: [time_limit, stall_limit, target, optimal, null]}
        strategy: {x-order: 5, type: string}
        cases: {x-order: 6, type: integer, description: counts the cases.}
        solved: {x-order: 7, type: integer, description: counts the cases that have a solution.}
        optimal: {x-order: 8, type: integer, description: counts the cases whose solution is proven shortest.}
        worst: {x-order: 9, type: integer, nullable: true, description: "is the longest solution's length, once every case is solved."}
        worst_case: {x-order: 10, type: integer, nullable: true, description: is the number of a case with that length.}
        mean: {x-order: 11, type: number, format: double, nullable: true, description: is the mean length of the solutions so far.}
        lower_bound: {x-order: 12, type: integer, description: is the highest of the cases' bounds. No score is below it.}
        attempts: {x-order: 13, type: integer, format: int64, description: counts the searches made.}
        search_seconds: {x-order: 14, type: number, format: double, description: "is the time spent searching, summed over the workers."}
        layout: {x-order: 15, allOf: [$ref: "#/components/schemas/Layout"]}
        time_limit: {x-order: 16, type: string, nullable: true}
        stall_limit: {x-order: 17, type: string, nullable: true}
        target: {x-order: 18, type: integer, nullable: true}
        created_at: {x-order: 19, type: string, format: date-time}
        improved_at: {x-order: 20, type: string, format: date-time, nullable: true, description: is when the objective last improved.}
        finished_at: {x-order: 21, type: string, format: date-time, nullable: true}
        objective: {x-order: 22, allOf: [$ref: "#/components/schemas/Objective"]}
        total: {x-order: 23, type: integer, format: int64, nullable: true, description: "is the sum of the lengths, once every case is solved."}
        priority: {x-order: 24, type: integer, description: is the job's weight when running jobs share the search time.}
        owner: {x-order: 25, type: string, nullable: true, description: is the user who submitted the job. Only an admin may change a job that has none.}
        suits: {x-order: 26, type: string, nullable: true, description: "is the order of the suits, lowest first, if the cards are playing cards."}
        reuse: {x-order: 27, type: boolean, description: says that the job takes shorter games and higher bounds from the records.}
        ended_at: {x-order: 28, type: string, format: date-time, nullable: true, description: "is when the job last ran, which is when it was stopped or finished. A running job has none."}
      example:
        id: 019b5c1e-7a3f-7c21-9d40-5be1f0a2c377
        name: finals
        state: running
        reason: null
        strategy: auto
        cases: 1000
        solved: 1000
        optimal: 0
        worst: 3912
        worst_case: 958
        mean: 3011.4
        lower_bound: 1480
        attempts: 2304
        search_seconds: 41.7
        layout: lines
        time_limit: 10m0s
        stall_limit: null
        target: null
        created_at: "2026-12-25T09:00:00Z"
        improved_at: "2026-12-25T09:00:19Z"
        finished_at: null
        objective: worst
        total: 3011400
        priority: 10
        owner: ann
        suits: null
        reuse: true
        ended_at: null

    JobEdit:
      description: holds changes to a job. A field that is left out keeps its value.
      type: object
      properties:
        name: {type: string, maxLength: 200, description: is the new name. An empty one removes the job's.}
        priority: {type: integer, minimum: 1, maximum: 100, x-go-type-skip-optional-pointer: true}
      example: {name: finals, priority: 30}

    JobPage:
      description: is a part of the list of jobs.
      type: object
      required: [jobs, next_cursor]
      properties:
        jobs: {type: array, items: {$ref: "#/components/schemas/Job"}}
        next_cursor: {type: string, nullable: true, description: leads to the next page. The last page has none.}
        total: {type: integer, description: "counts the items on all pages, if the request has an `offset`."}

    CaseSummary:
      description: is a case without its decks and moves.
      type: object
      required: [number, name, winner, length, lower_bound, optimal, strategy, attempts, found_by,
        file, cards, digest, record, record_found_by, record_set_by, record_set_at]
      properties:
        number: {x-order: 1, type: integer}
        name: {x-order: 2, type: string, nullable: true}
        winner: {x-order: 5, allOf: [$ref: "#/components/schemas/Side"]}
        length: {x-order: 6, type: integer, nullable: true, description: is the number of rounds in the best solution.}
        lower_bound: {x-order: 7, type: integer, description: is a length that no solution is below.}
        optimal: {x-order: 8, type: boolean, description: says that the solution is proven shortest.}
        strategy: {x-order: 9, type: string, nullable: true, description: "says how the solution came into this job, which is by a strategy, `import` or `reuse`."}
        attempts: {x-order: 10, type: integer, format: int64}
        found_by: {x-order: 12, type: string, nullable: true, description: "is the strategy, or the import's source, that first found this game, in any job."}
        file: {x-order: 13, type: string, nullable: true, description: "is the path of the case's file, if the test set came as a folder, a zip or several files."}
        cards: {x-order: 14, type: integer, description: counts the cards in both decks.}
        digest: {x-order: 15, type: string, description: "identifies the deal. Deals that differ only in their cards' labels, or in which deck is A, share a digest and a record."}
        record: {x-order: 16, type: integer, nullable: true, description: "is the length of the deal's shortest known game, from any job."}
        record_found_by: {x-order: 17, type: string, nullable: true, description: "is the strategy, or the import's source, that found the record."}
        record_set_by: {x-order: 18, type: string, nullable: true, description: is the user whose job or import first reached the record's length.}
        record_set_at: {x-order: 19, type: string, format: date-time, nullable: true, description: "is when that was, if it is known."}
      example: {number: 1, name: null, winner: a, length: 3, lower_bound: 3, optimal: true, strategy: exact, attempts: 1, found_by: exact,
        file: null, cards: 6, digest: 9c1185a5c5e9fc54612808977ee8f548, record: 3, record_found_by: exact, record_set_by: ann,
        record_set_at: "2026-12-25T09:00:04Z"}

    Case:
      description: is one deal of a job, with the best that is known for it.
      allOf:
        - $ref: "#/components/schemas/CaseSummary"
        - type: object
          required: [a, b, moves]
          properties:
            a: {x-order: 3, type: array, items: {type: integer, format: int32}, description: "is deck A, top first."}
            b: {x-order: 4, type: array, items: {type: integer, format: int32}, description: "is deck B, top first."}
            moves: {x-order: 11, type: string, nullable: true, pattern: "^[01]+$", description: has a 0 or a 1 for each round.}

    CasePage:
      description: is a part of the list of a job's cases.
      type: object
      required: [cases, next_cursor]
      properties:
        cases: {type: array, items: {$ref: "#/components/schemas/CaseSummary"}}
        next_cursor: {type: string, nullable: true, description: leads to the next page. The last page has none.}
        total: {type: integer, description: "counts the items on all pages, if the request has an `offset`."}

    Solution:
      description: is the best moves for a case. An import needs only `moves`, with `number` or `name`.
      type: object
      required: [number, moves]
      properties:
        number: {x-order: 1, type: integer}
        name: {x-order: 2, type: string, nullable: true}
        length: {x-order: 3, type: integer, nullable: true}
        moves: {x-order: 4, type: string, nullable: true}
        lower_bound: {x-order: 5, type: integer, description: is a length that no solution is below., x-go-type-skip-optional-pointer: true}
        optimal: {x-order: 6, type: boolean, description: says that the solution is proven shortest., x-go-type-skip-optional-pointer: true}
        found_by: {x-order: 7, type: string, nullable: true, description: "is the strategy, or the import's source, that first found this game."}
        set_by: {x-order: 8, type: string, nullable: true, description: is the user whose job or import first reached this length. Only a record has it.}
        set_at: {x-order: 9, type: string, format: date-time, nullable: true, description: "is when that was, if it is known. Only a record has it."}

    SolutionList:
      description: is a solutions file in the JSON format.
      type: object
      required: [solutions]
      properties:
        solutions: {type: array, items: {$ref: "#/components/schemas/Solution"}}
      example: {solutions: [{number: 1, name: null, length: 3, moves: "000", lower_bound: 3, optimal: true, found_by: exact}]}

    DeletedRecords:
      description: says what a deletion of records did.
      type: object
      required: [deleted]
      properties:
        deleted: {type: integer, format: int64, description: "counts the records that were deleted, or that a dry run would delete."}
      example: {deleted: 2000}

    ImportResult:
      description: says what an import changed.
      type: object
      required: [improved, unchanged]
      properties:
        improved: {x-order: 1, type: integer, description: counts the solutions that were kept.}
        unchanged: {x-order: 2, type: integer, description: counts the solutions that were no shorter than the job's.}
        faults: {x-order: 3, type: array, items: {$ref: "#/components/schemas/Fault"}, x-go-type-skip-optional-pointer: true,
          description: "lists the wrong solutions, up to 100,000. Only a partial import has it."}
        advice: {x-order: 4, type: string, x-go-type-skip-optional-pointer: true,
          description: "names the `zero` with which the wrong solutions would be right, if there is one."}
      example: {improved: 3, unchanged: 997}

    History:
      description: is a job's progress, oldest first. It starts when every case is solved.
      type: object
      required: [points]
      properties:
        points: {type: array, maxItems: 1000, items: {$ref: "#/components/schemas/HistoryPoint"}}
      example:
        points:
          - {time: "2026-12-25T09:00:04Z", worst: 5120, mean: 3402.8, lower_bound: 1480, total: 3402800, optimal: 0}
          - {time: "2026-12-25T09:00:19Z", worst: 3912, mean: 3011.4, lower_bound: 1480, total: 3011400, optimal: 0}

    HistoryPoint:
      description: is a job's score at one time.
      type: object
      required: [time, worst, mean, lower_bound, total, optimal]
      properties:
        time: {x-order: 1, type: string, format: date-time}
        worst: {x-order: 2, type: integer}
        mean: {x-order: 3, type: number, format: double}
        lower_bound: {x-order: 4, type: integer}
        total: {x-order: 5, type: integer, format: int64}
        optimal: {x-order: 6, type: integer, nullable: true, description: counts the proven cases. It is null where that was not recorded.}

    TestSet:
      description: is a test set in JSON, with either `cases` or `generate`, and perhaps a job's options.
      type: object
      properties:
        name: {x-order: 1, type: string, maxLength: 200, x-go-type-skip-optional-pointer: true}
        strategy: {x-order: 2, type: string, x-go-type-skip-optional-pointer: true}
        time_limit: {x-order: 3, type: string, x-go-type-skip-optional-pointer: true}
        stall_limit: {x-order: 4, type: string, x-go-type-skip-optional-pointer: true}
        target: {x-order: 5, type: integer, x-go-type-skip-optional-pointer: true}
        reuse: {x-order: 6, type: boolean}
        cases: {x-order: 7, type: array, maxItems: 100000, items: {$ref: "#/components/schemas/Deal"}, x-go-type-skip-optional-pointer: true}
        generate: {x-order: 8, allOf: [$ref: "#/components/schemas/Recipe"]}
        objective: {x-order: 9, allOf: [$ref: "#/components/schemas/Objective"], x-go-type-skip-optional-pointer: true}
        priority: {x-order: 10, type: integer, minimum: 1, maximum: 100, x-go-type-skip-optional-pointer: true}
        suits: {x-order: 11, type: string, description: "lets the cards also be strings that name playing cards, such as `AS`.", x-go-type-skip-optional-pointer: true}
        paused: {x-order: 12, type: boolean, x-go-type-skip-optional-pointer: true}

    Deal:
      description: is two decks, top first, of at most 32,000 distinct cards in all.
      type: object
      required: [a, b]
      properties:
        name: {x-order: 1, type: string, maxLength: 200, x-go-type-skip-optional-pointer: true}
        a: {x-order: 2, type: array, minItems: 1, items: {type: integer, format: int32, minimum: 0}}
        b: {x-order: 3, type: array, minItems: 1, items: {type: integer, format: int32, minimum: 0}}

    Recipe:
      description: describes a test set of random deals, the same as `warpath generate` gives.
      type: object
      properties:
        cases: {x-order: 1, type: integer, minimum: 1, maximum: 100000, default: 1000, x-go-type-skip-optional-pointer: true}
        cards: {x-order: 2, type: integer, minimum: 2, maximum: 32000, default: 1000, x-go-type-skip-optional-pointer: true}
        seed: {x-order: 3, type: integer, format: uint64, minimum: 0, default: 1}
        split: {x-order: 4, type: integer, description: "is the number of cards in deck A. The default is half, rounded down.", x-go-type-skip-optional-pointer: true}

    CheckResult:
      description: says how a test set was read.
      type: object
      required: [layout, cases, cards, skipped, left_out]
      properties:
        layout: {x-order: 1, allOf: [$ref: "#/components/schemas/Layout"]}
        cases: {x-order: 2, type: integer, description: counts the cases.}
        cards: {x-order: 3, allOf: [$ref: "#/components/schemas/CardRange"]}
        skipped: {x-order: 4, type: array, items: {$ref: "#/components/schemas/SkippedLine"}}
        first: {x-order: 5, allOf: [$ref: "#/components/schemas/Deal"], description: is the first case.}
        files: {x-order: 6, type: array, items: {$ref: "#/components/schemas/CheckedFile"}, x-go-type-skip-optional-pointer: true,
          description: "lists the files that were read as deals, in order, unless one file came alone."}
        left_out: {x-order: 7, type: array, items: {type: string}, description: "names the files that were not read as deals, such as answers and statements."}
      example: {layout: lines, cases: 2, cards: {least: 6, most: 10}, skipped: [{line: 1, text: Finals}], first: {a: [6, 5, 4], b: [1, 2, 3]},
        files: [{name: 1.in, cases: 2}], left_out: [1.out]}

    CheckedFile:
      description: is one of the files of a test set.
      type: object
      required: [name, cases]
      properties:
        name: {x-order: 1, type: string, description: "is its path, without the folders that all the files share."}
        cases: {x-order: 2, type: integer, description: counts its cases.}

    CardRange:
      description: holds the numbers of cards in a test set's smallest and largest deals.
      type: object
      required: [least, most]
      properties:
        least: {type: integer}
        most: {type: integer}

    SkippedLine:
      description: is a line of a test set that was taken for a title or a remark.
      type: object
      required: [line, text]
      properties:
        line: {x-order: 1, type: integer}
        text: {x-order: 2, type: string}
        file: {x-order: 3, type: string, description: "names the line's file, if there are several.", x-go-type-skip-optional-pointer: true}

    PlayResult:
      description: holds a game for each case of a test set.
      type: object
      required: [cases]
      properties:
        cases: {type: array, items: {$ref: "#/components/schemas/Game"}}
      example: {cases: [{outcome: ended, winner: b, rounds: 29, score: 306, cycle: null}]}

    Game:
      description: is a deal played by a fixed rule.
      type: object
      required: [outcome, winner, rounds, score, cycle]
      properties:
        outcome: {x-order: 1, allOf: [$ref: "#/components/schemas/Outcome"]}
        winner: {x-order: 2, type: string, nullable: true, enum: [a, b, null]}
        rounds: {x-order: 3, type: integer, format: int64, nullable: true, description: is the length of a game that ended.}
        score: {x-order: 4, type: integer, format: int64, nullable: true, description: sums each of the winner's cards times its place from the bottom.}
        cycle: {x-order: 5, type: integer, format: int64, nullable: true, description: is the number of rounds after which an endless game repeats.}
        limit: {x-order: 6, allOf: [$ref: "#/components/schemas/PlayLimit"]}

    WorkerList:
      description: holds the processes that search.
      type: object
      required: [workers]
      properties:
        workers: {type: array, items: {$ref: "#/components/schemas/Worker"}}

    Worker:
      description: is a process that searches.
      type: object
      required: [id, host, version, kernel, slots, started_at, seen_at]
      properties:
        id: {x-order: 1, type: string}
        host: {x-order: 2, type: string}
        version: {x-order: 3, type: string, description: is the version of its program.}
        kernel: {x-order: 4, type: string, description: names the instruction set that its search uses.}
        slots: {x-order: 5, type: integer, description: counts the searches that it runs at once.}
        started_at: {x-order: 6, type: string, format: date-time}
        seen_at: {x-order: 7, type: string, format: date-time}
      example: {id: 019b5c1d-11d0-7e55-8a10-27c4d9e3b6f1, host: node-1, version: 5c0b02c, kernel: avx2, slots: 8,
        started_at: "2026-12-25T08:00:00Z", seen_at: "2026-12-25T09:00:19Z"}

    User:
      description: is whoever makes a request.
      type: object
      required: [name, role]
      properties:
        name: {type: string, nullable: true, description: is the name in the users file. The server's own token has none.}
        role: {$ref: "#/components/schemas/Role"}
      example: {name: ann, role: write}

    Limits:
      description: holds the limits that a server sets on jobs.
      type: object
      required: [default_time_limit, max_time_limit]
      properties:
        default_time_limit: {type: string, nullable: true, description: is the time limit of a job that is submitted or resumed with none.}
        max_time_limit: {type: string, nullable: true, description: is the longest time limit that a job may ask for.}
      example: {default_time_limit: 1h0m0s, max_time_limit: 24h0m0s}

    Problem:
      description: is an error, as RFC 9457 lays it out.
      type: object
      required: [type, title, status, detail]
      properties:
        type: {x-order: 1, type: string}
        title: {x-order: 2, type: string, description: is the name of the HTTP status.}
        status: {x-order: 3, type: integer}
        detail: {x-order: 4, type: string, description: "names the cause and, for a file, the line and case."}
        faults: {x-order: 5, type: array, items: {$ref: "#/components/schemas/Fault"}, x-go-type-skip-optional-pointer: true,
          description: lists the first 100 wrong solutions of an import.}
      example:
        type: about:blank
        title: Unprocessable Entity
        status: 422
        detail: "line 2, case 1: card 9 appears twice; ties are not supported"

    Fault:
      description: says why the moves given for a case are not a solution.
      type: object
      required: [number, detail]
      properties:
        number: {x-order: 1, type: integer, description: is the case's number.}
        detail: {x-order: 2, type: string}
      example: {number: 7, detail: "the game goes on after round 12, where the moves end"}
