package server_test

import (
	"strings"
	"testing"

	"zero-mcp/server/internal/servertest"
)

func TestTheRequestIDInAnErrorsBody(t *testing.T) {
	s := resultSession(t)
	for key, want := range map[string]bool{"request_id": true, "requestId": true, "id_requisicao": true, "id": false} {
		s.API.Handle(servertest.Reply(422, "application/json", `{"detail":"no","`+key+`":"req_7"}`))
		r := s.Call("zero_apps_update", `{"app_id":"a"}`)
		if strings.Contains(r.Body, "Request id: req_7") != want {
			t.Errorf("%s: got %s", key, r.Body)
		}
	}
}
