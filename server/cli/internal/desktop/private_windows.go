package desktop

import "golang.org/x/sys/windows"

// makePrivate gives a file an access list of the user and the system alone, in place of its
// folder's. It never reports a change, since it does not compare the lists.
func makePrivate(path string) (changed bool, err error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return false, err
	}
	descriptor, err := windows.SecurityDescriptorFromString("D:P(A;;FA;;;SY)(A;;FA;;;" + user.User.Sid.String() + ")")
	if err != nil {
		return false, err
	}
	list, _, err := descriptor.DACL()
	if err != nil {
		return false, err
	}
	return false, windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT,
		windows.DACL_SECURITY_INFORMATION|windows.PROTECTED_DACL_SECURITY_INFORMATION, nil, nil, list, nil)
}
