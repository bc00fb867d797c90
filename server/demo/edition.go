package demo

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/pb33f/go-yaml"
	openapijson "github.com/pb33f/libopenapi/json"
)

var (
	//go:embed openapi.yaml
	contractYAML string
	//go:embed addition.yaml
	additionYAML string
)

// An edition is one published contract, with the routes that it promises.
type edition struct {
	operations []*operation
	mux        *http.ServeMux
}

func (a *API) newEdition(source string) (*edition, error) {
	asJSON, err := yamlToJSON(source)
	if err != nil {
		return nil, fmt.Errorf("openapi.yaml: %w", err)
	}
	operations, err := readContract(asJSON)
	if err != nil {
		return nil, fmt.Errorf("openapi.yaml: %w", err)
	}
	mux := http.NewServeMux()
	mux.Handle("GET /openapi.yaml", serveDocument("application/yaml", source))
	mux.Handle("GET /openapi.json", serveDocument("application/json", string(asJSON)))
	for _, op := range operations {
		mux.Handle(op.method+" "+orgPath+op.path, a.serve(op))
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		failure(http.StatusNotFound, "There is no operation %s %s. The contract is at /openapi.json.",
			r.Method, r.URL.Path).send(w)
	})
	return &edition{operations, mux}, nil
}

func serveDocument(contentType, content string) http.HandlerFunc {
	sum := sha256.Sum256([]byte(content))
	etag := fmt.Sprintf(`"%x"`, sum[:8])
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("ETag", etag)
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content))
	}
}

// yamlToJSON converts a document and keeps the order of its keys.
func yamlToJSON(source string) ([]byte, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(source), &document); err != nil {
		return nil, err
	}
	return openapijson.YAMLNodeToJSON(document.Content[0], "")
}
