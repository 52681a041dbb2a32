package model

import "testing"

func TestSnakeCase(t *testing.T) {
	for name, want := range map[string]string{
		"ID": "id", "CustomerID": "customer_id", "HTTPStatus": "http_status", "UserIDs": "user_ids", "URLsSeen": "urls_seen",
		"Line2Text": "line2_text", "UTF8Name": "utf8_name", "OAuthToken": "oauth_token", "Snake_Case": "snake_case", "ÄußereGröße": "äußere_größe",
		"IDAssigned": "id_assigned", "VATIssued": "vat_issued",
	} {
		if got := SnakeCase(name); got != want {
			t.Errorf("%s gave %s, want %s", name, got, want)
		}
	}
}
