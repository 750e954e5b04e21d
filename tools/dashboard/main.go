// Dashboard writes the Grafana dashboard to the file that its argument names.
// Building it with Grafana's own SDK checks every field against Grafana's schema.
package main

//go:generate go run . ../../deploy/grafana/dashboards/warpath.json

import (
	"encoding/json"
	"log"
	"os"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: dashboard FILE")
	}
	content, err := render()
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[1], content, 0o644); err != nil {
		log.Fatal(err)
	}
}

func render() ([]byte, error) {
	board, err := warpath().Build()
	if err != nil {
		return nil, err
	}
	// Grafana tells panels apart by id, and the SDK gives them none.
	for i, item := range board.Panels {
		if id := uint32(i + 1); item.Panel != nil {
			item.Panel.Id = &id
		} else {
			item.RowPanel.Id = id
		}
	}
	content, err := json.MarshalIndent(board, "", "  ")
	return append(content, '\n'), err
}
