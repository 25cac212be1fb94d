package api

import (
	"flag"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/danielgtaylor/huma/v2"

	"github.com/drawhall/drawhall/internal/services"
)

// succeeded holds the ids of the operations that some test has seen succeed.
var succeeded sync.Map

// TestMain fails a full run in which some operation never succeeded.
func TestMain(m *testing.M) {
	status := m.Run()
	if status != 0 || flag.Lookup("test.run").Value.String()+flag.Lookup("test.list").Value.String() != "" {
		os.Exit(status)
	}
	for _, item := range New(new(services.Set), nil).Document().Paths {
		for _, op := range []*huma.Operation{item.Get, item.Post, item.Put, item.Delete} {
			if op == nil {
				continue
			}
			if _, ok := succeeded.Load(op.OperationID); !ok {
				fmt.Println("no test calls", op.OperationID)
				status = 1
			}
		}
	}
	os.Exit(status)
}
