driftcheck_add_folders()
