package migrations

import (
	"io/fs"
	"regexp"
	"strconv"
	"strings"
)

// Name is a name that Warpath takes in its Postgres schema.
type Name struct {
	Name  string // a function's ends in ()
	Since int64  // the first version that has it
	Table bool   // it is a table of Warpath's own migrations
}

// queueNames are what River's migrations create, some of it only for a while.
var queueNames = strings.Fields(`
	river_migration river_migration_old river_job river_leader river_queue river_notification river_client river_client_queue
	river_job_state river_job_state_in_bitmask() river_job_notify()
	river_job_kind river_job_state_and_finalized_at_index river_job_prioritized_fetching_index
	river_job_args_index river_job_metadata_index river_job_kind_unique_key_idx river_job_unique_idx
	river_notification_created_at_idx river_notification_topic_id_idx`)

var creation = regexp.MustCompile(`(?m)^CREATE (?:UNIQUE )?(TABLE|VIEW|INDEX) (\w+)`)

// Names lists every name that the migrations need to be free, and those of the queue.
// It leaves out the names that Postgres chooses, since it chooses free ones.
func Names() []Name {
	names := []Name{{Name: "goose_db_version"}}
	for _, name := range queueNames {
		names = append(names, Name{Name: name, Since: 1})
	}
	seen := map[string]bool{}
	files, _ := fs.Glob(Files, "*.sql") // nothing can fail with embedded files
	for _, file := range files {
		number, _, _ := strings.Cut(file, "_")
		version, _ := strconv.ParseInt(number, 10, 64)
		text, _ := Files.ReadFile(file)
		for _, match := range creation.FindAllStringSubmatch(string(text), -1) {
			if kind, name := match[1], match[2]; !seen[name] {
				names, seen[name] = append(names, Name{name, version, kind == "TABLE"}), true
			}
		}
	}
	return names
}
