# Generated from the mappings by `go generate ./deploy`. Do not edit.
accesscontextmanager:
  provider: google
  groups:
    accesscontextmanager.cnrm.cloud.google.com: [accesscontextmanageraccesslevels, accesscontextmanageraccesspolicies, accesscontextmanagerserviceperimeterresources, accesscontextmanagerserviceperimeters]
alloydb:
  provider: google
  groups:
    alloydb.cnrm.cloud.google.com: [alloydbbackups, alloydbclusters, alloydbinstances, alloydbusers]
apigateway:
  provider: google
  groups:
    apigateway.cnrm.cloud.google.com: [apigatewayapis]
apigee:
  provider: google
  groups:
    apigee.cnrm.cloud.google.com: [apigeeendpointattachments, apigeeenvgroupattachments, apigeeenvgroups, apigeeenvironments, apigeeinstanceattachments, apigeeinstances, apigeeorganizations]
apikeys:
  provider: google
  groups:
    apikeys.cnrm.cloud.google.com: [apikeyskeys]
apphub:
  provider: google
  groups:
    apphub.cnrm.cloud.google.com: [apphubapplications]
artifactregistry:
  provider: google
  groups:
    artifactregistry.cnrm.cloud.google.com: [artifactregistryrepositories]
asset:
  provider: google
  groups:
    asset.cnrm.cloud.google.com: [assetfeeds, assetsavedqueries]
aws-acm:
  provider: aws
  onRequest: true
  groups:
    acm.aws.pontoon.dev: [acmcertificates]
aws-autoscaling:
  provider: aws
  onRequest: true
  groups:
    autoscaling.aws.pontoon.dev: [autoscalinggroups, autoscalinglifecyclehooks, autoscalingpolicies, autoscalingschedules]
aws-cloudwatch:
  provider: aws
  onRequest: true
  groups:
    cloudwatch.aws.pontoon.dev: [cloudwatchdashboards, cloudwatchlogdestinationpolicies, cloudwatchlogdestinations, cloudwatchloggroups, cloudwatchlogresourcepolicies, cloudwatchlogstreams, cloudwatchmetricalarms, cloudwatchmetricfilters, cloudwatchsubscriptionfilters]
aws-dynamodb:
  provider: aws
  onRequest: true
  groups:
    dynamodb.aws.pontoon.dev: [dynamodbresourcepolicies, dynamodbtables]
aws-ec2:
  provider: aws
  onRequest: true
  groups:
    ec2.aws.pontoon.dev: [ec2customergateways, ec2egressonlyinternetgateways, ec2elasticips, ec2encryptionbydefaults, ec2flowlogs, ec2instances, ec2internetgateways, ec2keypairs, ec2launchtemplates, ec2managedprefixlists, ec2natgateways, ec2networkacls, ec2networkinterfaces, ec2routes, ec2routetableassociations, ec2routetables, ec2securitygroupegressrules, ec2securitygroupingressrules, ec2securitygroups, ec2snapshots, ec2subnets, ec2transitgatewayroutes, ec2transitgatewayroutetableassociations, ec2transitgatewayroutetablepropagations, ec2transitgatewayroutetables, ec2transitgateways, ec2transitgatewayvpcattachments, ec2volumeattachments, ec2volumes, ec2vpcendpoints, ec2vpcpeeringconnections, ec2vpcs, ec2vpnconnections, ec2vpngateways]
aws-ecr:
  provider: aws
  onRequest: true
  groups:
    ecr.aws.pontoon.dev: [ecrlifecyclepolicies, ecrregistrypolicies, ecrreplications, ecrrepositories, ecrrepositorypolicies]
aws-ecs:
  provider: aws
  onRequest: true
  groups:
    ecs.aws.pontoon.dev: [ecscapacityproviders, ecsclustercapacityproviderses, ecsclusters, ecsservices, ecstaskdefinitions]
aws-efs:
  provider: aws
  onRequest: true
  groups:
    efs.aws.pontoon.dev: [efsaccesspoints, efsfilesystems, efsmounttargets]
aws-eks:
  provider: aws
  onRequest: true
  groups:
    eks.aws.pontoon.dev: [eksaccessentries, eksaddons, eksclusters, eksfargateprofiles, eksnodegroups, ekspodidentityassociations]
aws-elasticache:
  provider: aws
  onRequest: true
  groups:
    elasticache.aws.pontoon.dev: [elasticacheclusters, elasticachereplicationgroups, elasticachesubnetgroups, elasticacheusers]
aws-elb:
  provider: aws
  onRequest: true
  groups:
    elb.aws.pontoon.dev: [elblistenerrules, elblisteners, elbloadbalancers, elbtargetgroupattachments, elbtargetgroups]
aws-eventbridge:
  provider: aws
  onRequest: true
  groups:
    eventbridge.aws.pontoon.dev: [eventbridgeapidestinations, eventbridgearchives, eventbridgebuses, eventbridgebuspolicies, eventbridgeconnections, eventbridgerules, eventbridgeschedulegroups, eventbridgeschedules, eventbridgetargets]
aws-iam:
  provider: aws
  onRequest: true
  groups:
    iam.aws.pontoon.dev: [iamaccountaliases, iamaccountpasswordpolicies, iamgroupmemberships, iamgrouppolicies, iamgrouppolicyattachments, iamgroups, iaminstanceprofiles, iammanagedpolicies, iamopenidconnectproviders, iamrolepolicies, iamrolepolicyattachments, iamroles, iamuserpolicies, iamuserpolicyattachments, iamusers]
aws-kinesis:
  provider: aws
  onRequest: true
  groups:
    kinesis.aws.pontoon.dev: [kinesisresourcepolicies, kinesisstreams]
aws-kms:
  provider: aws
  onRequest: true
  groups:
    kms.aws.pontoon.dev: [kmsaliases, kmskeys]
aws-lambda:
  provider: aws
  onRequest: true
  groups:
    lambda.aws.pontoon.dev: [lambdaaliases, lambdaeventsourcemappings, lambdafunctions, lambdafunctionurls, lambdapermissions]
aws-rds:
  provider: aws
  onRequest: true
  groups:
    rds.aws.pontoon.dev: [rdsclusterinstances, rdsclusterparametergroups, rdsclusters, rdsclustersnapshots, rdseventsubscriptions, rdsinstances, rdsoptiongroups, rdsparametergroups, rdsproxies, rdsproxytargets, rdssnapshots, rdssubnetgroups]
aws-route53:
  provider: aws
  onRequest: true
  groups:
    route53.aws.pontoon.dev: [route53healthchecks, route53records, route53zones]
aws-s3:
  provider: aws
  onRequest: true
  groups:
    s3.aws.pontoon.dev: [s3bucketaccelerations, s3bucketcorses, s3bucketencryptions, s3bucketlifecycles, s3bucketloggings, s3bucketnotifications, s3bucketobjectlocks, s3bucketownershipcontrolses, s3bucketpolicies, s3bucketpublicaccessblocks, s3bucketreplications, s3buckets, s3bucketversionings, s3bucketwebsites, s3objects]
aws-secretsmanager:
  provider: aws
  onRequest: true
  groups:
    secretsmanager.aws.pontoon.dev: [secretsmanagersecrets, secretsmanagersecretversions]
aws-sns:
  provider: aws
  onRequest: true
  groups:
    sns.aws.pontoon.dev: [snsplatformapplications, snssubscriptions, snstopics]
aws-sqs:
  provider: aws
  onRequest: true
  groups:
    sqs.aws.pontoon.dev: [sqsqueuepolicies, sqsqueues]
aws-ssm:
  provider: aws
  onRequest: true
  groups:
    ssm.aws.pontoon.dev: [ssmdocuments, ssmmaintenancewindows, ssmparameters]
azure:
  provider: azurerm
  groups:
    azure.pontoon.dev: [apimanagementapidiagnostics, apimanagementapipolicies, apimanagementapis, apimanagementbackends, apimanagementloggers, apimanagementproductapis, apimanagementproducts, apimanagementservices, apimanagementversionsets, azureresourcegroups]
backupdr:
  provider: google
  groups:
    backupdr.cnrm.cloud.google.com: [backupdrbackupplanassociations, backupdrbackupplans, backupdrbackupvaults]
bigquery:
  provider: google
  groups:
    bigquery.cnrm.cloud.google.com: [bigquerydatasets, bigqueryjobs, bigqueryroutines, bigquerytables]
bigqueryanalyticshub:
  provider: google
  groups:
    bigqueryanalyticshub.cnrm.cloud.google.com: [bigqueryanalyticshubdataexchanges, bigqueryanalyticshublistings]
bigquerybiglake:
  provider: google
  groups:
    bigquerybiglake.cnrm.cloud.google.com: [biglaketables]
bigqueryconnection:
  provider: google
  groups:
    bigqueryconnection.cnrm.cloud.google.com: [bigqueryconnectionconnections]
bigquerydatatransfer:
  provider: google
  groups:
    bigquerydatatransfer.cnrm.cloud.google.com: [bigquerydatatransferconfigs]
bigqueryreservation:
  provider: google
  groups:
    bigqueryreservation.cnrm.cloud.google.com: [bigqueryreservationassignments, bigqueryreservationreservations]
bigtable:
  provider: google
  groups:
    bigtable.cnrm.cloud.google.com: [bigtableappprofiles, bigtablegcpolicies, bigtableinstances, bigtabletables]
billingbudgets:
  provider: google
  groups:
    billingbudgets.cnrm.cloud.google.com: [billingbudgetsbudgets]
binaryauthorization:
  provider: google
  groups:
    binaryauthorization.cnrm.cloud.google.com: [binaryauthorizationattestors, binaryauthorizationpolicies]
certificatemanager:
  provider: google
  groups:
    certificatemanager.cnrm.cloud.google.com: [certificatemanagercertificatemapentries, certificatemanagercertificatemaps, certificatemanagercertificates, certificatemanagerdnsauthorizations]
cloudbuild:
  provider: google
  groups:
    cloudbuild.cnrm.cloud.google.com: [cloudbuildtriggers, cloudbuildworkerpools]
clouddeploy:
  provider: google
  groups:
    clouddeploy.cnrm.cloud.google.com: [clouddeploydeliverypipelines]
cloudfunctions:
  provider: google
  groups:
    cloudfunctions.cnrm.cloud.google.com: [cloudfunctionsfunctions]
cloudfunctions2:
  provider: google
  groups:
    cloudfunctions2.cnrm.cloud.google.com: [cloudfunctions2functions]
cloudidentity:
  provider: google
  groups:
    cloudidentity.cnrm.cloud.google.com: [cloudidentitygroups, cloudidentitymemberships]
cloudids:
  provider: google
  groups:
    cloudids.cnrm.cloud.google.com: [cloudidsendpoints]
cloudquota:
  provider: google
  groups:
    cloudquota.cnrm.cloud.google.com: [apiquotaadjustersettings, apiquotapreferences]
cloudscheduler:
  provider: google
  groups:
    cloudscheduler.cnrm.cloud.google.com: [cloudschedulerjobs]
composer:
  provider: google
  groups:
    composer.cnrm.cloud.google.com: [composerenvironments]
compute:
  provider: google
  groups:
    compute.cnrm.cloud.google.com: [computeaddresses, computebackendbuckets, computebackendservices, computedisks, computeexternalvpngateways, computefirewallpolicies, computefirewallpolicyassociations, computefirewallpolicyrules, computefirewalls, computeforwardingrules, computehealthchecks, computehttphealthchecks, computehttpshealthchecks, computeimages, computeinstancegroupmanagers, computeinstancegroups, computeinstances, computeinstancetemplates, computeinterconnectattachments, computemanagedsslcertificates, computenetworkendpointgroups, computenetworkfirewallpolicies, computenetworkfirewallpolicyassociations, computenetworkpeerings, computenetworks, computenodegroups, computenodetemplates, computepacketmirrorings, computeprojectmetadatas, computeregionnetworkendpointgroups, computereservations, computeresourcepolicies, computerouterinterfaces, computerouternats, computerouterpeers, computerouters, computeroutes, computesecuritypolicies, computeserviceattachments, computesharedvpchostprojects, computesharedvpcserviceprojects, computesnapshots, computesslcertificates, computesslpolicies, computesubnetworks, computetargetgrpcproxies, computetargethttpproxies, computetargethttpsproxies, computetargetinstances, computetargetpools, computetargetsslproxies, computetargettcpproxies, computetargetvpngateways, computeurlmaps, computevpngateways, computevpntunnels]
configcontroller:
  provider: google
  groups:
    configcontroller.cnrm.cloud.google.com: [configcontrollerinstances]
container:
  provider: google
  groups:
    container.cnrm.cloud.google.com: [containerclusters, containernodepools]
containeranalysis:
  provider: google
  groups:
    containeranalysis.cnrm.cloud.google.com: [containeranalysisnotes]
containerattached:
  provider: google
  groups:
    containerattached.cnrm.cloud.google.com: [containerattachedclusters]
datacatalog:
  provider: google
  groups:
    datacatalog.cnrm.cloud.google.com: [datacatalogpolicytags, datacatalogtaxonomies]
dataflow:
  provider: google
  groups:
    dataflow.cnrm.cloud.google.com: [dataflowflextemplatejobs, dataflowjobs]
dataform:
  provider: google
  groups:
    dataform.cnrm.cloud.google.com: [dataformrepositories]
datafusion:
  provider: google
  groups:
    datafusion.cnrm.cloud.google.com: [datafusioninstances]
dataproc:
  provider: google
  groups:
    dataproc.cnrm.cloud.google.com: [dataprocautoscalingpolicies, dataprocclusters, dataprocworkflowtemplates]
dlp:
  provider: google
  groups:
    dlp.cnrm.cloud.google.com: [dlpdeidentifytemplates, dlpinspecttemplates, dlpjobtriggers, dlpstoredinfotypes]
dns:
  provider: google
  groups:
    dns.cnrm.cloud.google.com: [dnsmanagedzones, dnspolicies, dnsrecordsets]
documentai:
  provider: google
  groups:
    documentai.cnrm.cloud.google.com: [documentaiprocessors, documentaiprocessorversions]
edgecontainer:
  provider: google
  groups:
    edgecontainer.cnrm.cloud.google.com: [edgecontainerclusters, edgecontainernodepools, edgecontainervpnconnections]
edgenetwork:
  provider: google
  groups:
    edgenetwork.cnrm.cloud.google.com: [edgenetworknetworks, edgenetworksubnets]
essentialcontacts:
  provider: google
  groups:
    essentialcontacts.cnrm.cloud.google.com: [essentialcontactscontacts]
eventarc:
  provider: google
  groups:
    eventarc.cnrm.cloud.google.com: [eventarctriggers]
filestore:
  provider: google
  groups:
    filestore.cnrm.cloud.google.com: [filestorebackups, filestoreinstances]
firestore:
  provider: google
  groups:
    firestore.cnrm.cloud.google.com: [firestoredatabases, firestoreindexes]
gkehub:
  provider: google
  groups:
    gkehub.cnrm.cloud.google.com: [gkehubfeaturememberships, gkehubfeatures, gkehubmemberships]
helm:
  provider: helm
  groups:
    helm.pontoon.dev: [helmreleases]
iam:
  provider: google
  groups:
    iam.cnrm.cloud.google.com: [iamaccessboundarypolicies, iamauditconfigs, iamcustomroles, iampartialpolicies, iampolicies, iampolicymembers, iamserviceaccountkeys, iamserviceaccounts, iamworkforcepoolproviders, iamworkforcepools, iamworkloadidentitypoolproviders, iamworkloadidentitypools]
iap:
  provider: google
  groups:
    iap.cnrm.cloud.google.com: [iapbrands, iapidentityawareproxyclients, iapsettings]
identityplatform:
  provider: google
  groups:
    identityplatform.cnrm.cloud.google.com: [identityplatformconfigs, identityplatformoauthidpconfigs, identityplatformtenantoauthidpconfigs, identityplatformtenants]
kms:
  provider: google
  groups:
    kms.cnrm.cloud.google.com: [kmsautokeyconfigs, kmscryptokeys, kmsimportjobs, kmskeyhandles, kmskeyrings]
logging:
  provider: google
  groups:
    logging.cnrm.cloud.google.com: [logginglinks, logginglogbuckets, logginglogexclusions, logginglogmetrics, logginglogsinks, logginglogviews]
managedkafka:
  provider: google
  groups:
    managedkafka.cnrm.cloud.google.com: [managedkafkaclusters, managedkafkatopics]
memcache:
  provider: google
  groups:
    memcache.cnrm.cloud.google.com: [memcacheinstances]
memorystore:
  provider: google
  groups:
    memorystore.cnrm.cloud.google.com: [memorystoreinstances]
metastore:
  provider: google
  groups:
    metastore.cnrm.cloud.google.com: [metastorebackups]
monitoring:
  provider: google
  groups:
    monitoring.cnrm.cloud.google.com: [monitoringalertpolicies, monitoringdashboards, monitoringgroups, monitoringmetricdescriptors, monitoringmonitoredprojects, monitoringnotificationchannels, monitoringservicelevelobjectives, monitoringservices, monitoringuptimecheckconfigs]
networkconnectivity:
  provider: google
  groups:
    networkconnectivity.cnrm.cloud.google.com: [networkconnectivityhubs, networkconnectivityserviceconnectionpolicies, networkconnectivityspokes]
networksecurity:
  provider: google
  groups:
    networksecurity.cnrm.cloud.google.com: [networksecurityauthorizationpolicies, networksecurityclienttlspolicies, networksecurityservertlspolicies]
networkservices:
  provider: google
  groups:
    networkservices.cnrm.cloud.google.com: [networkservicesendpointpolicies, networkservicesgateways, networkservicesgrpcroutes, networkserviceshttproutes, networkservicesmeshes, networkservicestcproutes, networkservicestlsroutes]
notebooks:
  provider: google
  groups:
    notebooks.cnrm.cloud.google.com: [notebookinstances]
orgpolicy:
  provider: google
  groups:
    orgpolicy.cnrm.cloud.google.com: [orgpolicycustomconstraints, orgpolicypolicies]
osconfig:
  provider: google
  groups:
    osconfig.cnrm.cloud.google.com: [osconfigguestpolicies, osconfigospolicyassignments]
parametermanager:
  provider: google
  groups:
    parametermanager.cnrm.cloud.google.com: [parametermanagerparameters, parametermanagerparameterversions]
postgresql:
  provider: postgresql
  groups:
    postgresql.pontoon.dev: [postgresqldatabases, postgresqlgrants, postgresqlroles, postgresqlschemas]
privateca:
  provider: google
  groups:
    privateca.cnrm.cloud.google.com: [privatecacapools, privatecacertificateauthorities, privatecacertificates, privatecacertificatetemplates]
privilegedaccessmanager:
  provider: google
  groups:
    privilegedaccessmanager.cnrm.cloud.google.com: [privilegedaccessmanagerentitlements]
pubsub:
  provider: google
  groups:
    pubsub.cnrm.cloud.google.com: [pubsubschemas, pubsubsnapshots, pubsubsubscriptions, pubsubtopics]
pubsublite:
  provider: google
  groups:
    pubsublite.cnrm.cloud.google.com: [pubsublitereservations]
recaptchaenterprise:
  provider: google
  groups:
    recaptchaenterprise.cnrm.cloud.google.com: [recaptchaenterprisekeys]
redis:
  provider: google
  groups:
    redis.cnrm.cloud.google.com: [redisclusters, redisinstances]
resourcemanager:
  provider: google
  groups:
    resourcemanager.cnrm.cloud.google.com: [folders, projects, resourcemanagerliens, resourcemanagerpolicies]
run:
  provider: google
  groups:
    run.cnrm.cloud.google.com: [runjobs, runservices]
secretmanager:
  provider: google
  groups:
    secretmanager.cnrm.cloud.google.com: [secretmanagersecrets, secretmanagersecretversions]
securesourcemanager:
  provider: google
  groups:
    securesourcemanager.cnrm.cloud.google.com: [securesourcemanagerinstances, securesourcemanagerrepositories]
servicedirectory:
  provider: google
  groups:
    servicedirectory.cnrm.cloud.google.com: [servicedirectoryendpoints, servicedirectorynamespaces, servicedirectoryservices]
servicenetworking:
  provider: google
  groups:
    servicenetworking.cnrm.cloud.google.com: [servicenetworkingconnections]
serviceusage:
  provider: google
  groups:
    serviceusage.cnrm.cloud.google.com: [serviceidentities, services]
sourcerepo:
  provider: google
  groups:
    sourcerepo.cnrm.cloud.google.com: [sourcereporepositories]
spanner:
  provider: google
  groups:
    spanner.cnrm.cloud.google.com: [spannerbackupschedules, spannerdatabases, spannerinstances]
speech:
  provider: google
  groups:
    speech.cnrm.cloud.google.com: [speechcustomclasses, speechphrasesets, speechrecognizers]
sql:
  provider: google
  groups:
    sql.cnrm.cloud.google.com: [sqldatabases, sqlinstances, sqlsslcerts, sqlusers]
storage:
  provider: google
  groups:
    storage.cnrm.cloud.google.com: [storageanywherecaches, storagebucketaccesscontrols, storagebuckets, storagedefaultobjectaccesscontrols, storagenotifications]
storagetransfer:
  provider: google
  groups:
    storagetransfer.cnrm.cloud.google.com: [storagetransferjobs]
tags:
  provider: google
  groups:
    tags.cnrm.cloud.google.com: [tagslocationtagbindings, tagstagbindings, tagstagkeys, tagstagvalues]
vertexai:
  provider: google
  groups:
    vertexai.cnrm.cloud.google.com: [vertexaidatasets, vertexaiendpoints, vertexaiindexes, vertexaimetadatastores]
vmwareengine:
  provider: google
  groups:
    vmwareengine.cnrm.cloud.google.com: [vmwareengineexternaladdresses]
vpcaccess:
  provider: google
  groups:
    vpcaccess.cnrm.cloud.google.com: [vpcaccessconnectors]
workstations:
  provider: google
  groups:
    workstations.cnrm.cloud.google.com: [workstationclusters, workstationconfigs, workstations]
